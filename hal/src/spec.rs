//! Where to look for the pilot's controls.

use std::str::FromStr;

use tipstall_firmware_bridge::receiver::Protocol;

use crate::description::Description;

/// One `--input` argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSpec {
    /// `usb`: every radio, joystick and gamepad that is or becomes plugged in.
    Usb,
    /// `usb:TEXT`: only those with that in their name or port.
    SomeUsb(UsbChoice),
    /// `serial:PORT`, or with `crsf`, `sbus`, `ibus` or `sumd` for `serial`. `@BAUD` may follow.
    Serial(SerialSpec),
    /// `ppm` or `ppm:CARD`: a trainer port wired to the usual sound input, or to the one named.
    Ppm(Option<String>),
    /// `keyboard`: no device. A viewer's keyboard works with the others too.
    Keyboard,
}

/// A receiver's port. What is not given is detected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SerialSpec {
    pub(crate) path: String,
    pub(crate) protocol: Option<Protocol>,
    pub(crate) baud: Option<u32>,
}

/// Which USB devices to read, by part of their name or port.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UsbChoice {
    /// In lower case. An empty text is part of every name.
    wanted: Vec<String>,
    unwanted: Vec<String>,
}

impl InputSpec {
    /// This, without any USB device that one of `others` asks for by name.
    #[must_use]
    pub fn leaving<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let named = others.into_iter().flat_map(|other| match other {
            Self::SomeUsb(choice) => &choice.wanted[..],
            _ => &[],
        });
        match self {
            Self::Usb => {
                Self::SomeUsb(UsbChoice { wanted: vec![String::new()], unwanted: named.cloned().collect() })
            }
            _ => self.clone(),
        }
    }
}

impl UsbChoice {
    /// All that `inputs` ask for together, if they ask for any.
    pub(crate) fn of(inputs: &[InputSpec]) -> Option<Self> {
        let mut all = Self::default();
        for input in inputs {
            match input {
                InputSpec::Usb => all.wanted.push(String::new()),
                InputSpec::SomeUsb(choice) => {
                    all.wanted.extend_from_slice(&choice.wanted);
                    all.unwanted.extend_from_slice(&choice.unwanted);
                }
                _ => {}
            }
        }
        (!all.wanted.is_empty()).then_some(all)
    }

    pub(crate) fn takes(&self, device: &Description) -> bool {
        let known_as =
            format!("{}\n{}", device.name(), device.port.as_deref().unwrap_or_default()).to_lowercase();
        let fits = |texts: &[String]| texts.iter().any(|text| known_as.contains(text));
        fits(&self.wanted) && !fits(&self.unwanted)
    }
}

impl FromStr for InputSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let (kind, rest) = spec.split_once(':').unwrap_or((spec, ""));
        let protocol = kind.parse().ok();
        match (kind.to_lowercase().as_str(), rest) {
            ("usb", "") => Ok(Self::Usb),
            ("usb", text) => {
                Ok(Self::SomeUsb(UsbChoice { wanted: vec![text.to_lowercase()], unwanted: Vec::new() }))
            }
            ("keyboard", "") => Ok(Self::Keyboard),
            ("ppm", "") => Ok(Self::Ppm(None)),
            ("ppm", port) if port.starts_with("/dev/") => {
                Err(format!("for the PPM adapter, use serial:{port}"))
            }
            ("ppm", card) => Ok(Self::Ppm(Some(card.to_owned()))),
            (kind, port) if !port.is_empty() && (kind == "serial" || protocol.is_some()) => {
                let (path, baud) =
                    port.rsplit_once('@').map_or((port, None), |(path, baud)| (path, Some(baud)));
                let speed = |baud: &str| baud.parse().ok().filter(|baud| (9600..=4_000_000).contains(baud));
                let baud =
                    baud.map(|baud| speed(baud).ok_or("after the @, give a baud rate from 9600 to 4000000"));
                Ok(Self::Serial(SerialSpec { path: path.to_owned(), protocol, baud: baud.transpose()? }))
            }
            _ => Err(
                "use usb, keyboard, ppm, or serial:PORT as in serial:/dev/ttyUSB0. To name the protocol, \
                      write crsf, sbus, ibus or sumd for serial"
                    .to_owned(),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_radio_that_a_seat_names_is_that_seats_alone() {
        let radio = |product: &str, port: &str| Description {
            product: product.to_owned(),
            port: Some(port.to_owned()),
            ..Description::default()
        };
        let radios =
            [radio("TX16S", "usb-1/input0"), radio("TX16S", "usb-2/input0"), radio("Boxer", "usb-3/input0")];
        let seats = ["usb:USB-2/", "usb:boxer"].map(|spec| spec.parse::<InputSpec>().unwrap());
        let taken = |input: &InputSpec| {
            let choice = UsbChoice::of(&[input.leaving(&seats)]).unwrap();
            radios.each_ref().map(|radio| choice.takes(radio))
        };
        assert_eq!(
            [&InputSpec::Usb, &seats[0], &seats[1]].map(taken),
            [[true, false, false], [false, true, false], [false, false, true]]
        );
    }
}
