//! RealFlight's FlightAxis link, which is SOAP over something like HTTP.
//!
//! Neither ArduPilot nor INAV sends valid HTTP, or reads XML as XML. So a request is taken to end with its
//! envelope, whatever its headers say, and an answer keeps to one exact spelling.

use std::fmt::Write;

use glam::DVec3;

use super::{Firmware, Outputs, Radio, finite, position};
use crate::Truth;
use crate::sensors::Readings;

/// Several times the longest that either sends.
pub const LONGEST_REQUEST_BYTES: usize = 8192;
const CHANNELS: usize = 12;

/// One whole request.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "nearly all are of the large kind")]
pub enum Request {
    /// It is taking the controls, as it does once it has started.
    TakeControl,
    /// It wants the aircraft put back.
    Reset,
    /// It gives its outputs, and wants the state.
    Exchange(Firmware, Outputs),
    /// Any other. It wants only an [`acknowledgement`].
    Other,
}

impl Request {
    /// None until `bytes` hold all of one.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let (text, _) =
            text.split_once("</soap:Envelope>").or_else(|| text.split_once("</SOAP-ENV:Envelope>"))?;
        let has = |name: &str| text.contains(&format!("<{name}"));
        Some(match () {
            () if has("ExchangeData") => Self::Exchange(firmware(text), outputs(text)),
            () if has("ResetAircraft") => Self::Reset,
            () if has("InjectUAVControllerInterface") => Self::TakeControl,
            () => Self::Other,
        })
    }
}

/// ArduPilot alone puts its action in single quotes.
fn firmware(request: &str) -> Firmware {
    if request.to_lowercase().contains("soapaction: '") { Firmware::ArduPilot } else { Firmware::Inav }
}

fn outputs(request: &str) -> Outputs {
    let after =
        |tag| request.split(tag).skip(1).map(|rest: &str| rest.split('<').next()?.trim().parse::<f64>().ok());
    let selected = after("<m-selectedChannels>").next().flatten().unwrap_or_default() as i64;
    let mut items = after("<item>").take(CHANNELS);
    std::array::from_fn(|index| {
        position(1000.0 + 1000.0 * items.next()??).filter(|_| selected >> index & 1 == 1)
    })
}

/// The answer to any request but an exchange.
pub fn acknowledgement() -> String {
    enveloped("<Done/>")
}

/// The answer to an exchange. `frame` is whose idea of north to use: INAV's is a quarter turn from RealFlight's.
pub fn answer(truth: &Truth<'_>, readings: &Readings, radio: &Radio, frame: Firmware) -> String {
    let (state, attitude) = (truth.state, truth.state.attitude);
    let (turned, turn_deg): (fn(DVec3) -> DVec3, _) = match frame {
        Firmware::Inav => (|ned| DVec3::new(-ned.y, ned.x, ned.z), 90.0),
        _ => (|ned| ned, 0.0),
    };
    let [position, velocity, wind] =
        [state.position_ned_m, state.velocity_ned_m_s, state.wind_ned_m_s].map(turned);
    let (rates, force, turn) =
        (readings.gyro_rad_s.map(f64::to_degrees), readings.accelerometer_m_s2, attitude.world_from_body);
    let (along, power) = (truth.to_body(state.velocity_ned_m_s), &state.power);
    let numbers = [
        ("currentPhysicsTime-SEC", truth.time_s),
        ("currentPhysicsSpeedMultiplier", 1.0),
        ("airspeed-MPS", readings.airspeed_m_s()),
        ("altitudeASL-MTR", truth.place().altitude_m),
        ("altitudeAGL-MTR", state.height_above_ground_m),
        ("groundspeed-MPS", velocity.truncate().length()),
        ("pitchRate-DEGpSEC", rates.y),
        ("rollRate-DEGpSEC", rates.x),
        ("yawRate-DEGpSEC", -rates.z),
        ("azimuth-DEG", -libm::remainder(truth.heading_deg() + turn_deg, 360.0)),
        ("inclination-DEG", attitude.pitch_rad.to_degrees()),
        ("roll-DEG", attitude.roll_rad.to_degrees()),
        ("orientationQuaternion-X", turn.y),
        ("orientationQuaternion-Y", turn.x),
        ("orientationQuaternion-Z", -turn.z),
        ("orientationQuaternion-W", turn.w),
        ("aircraftPositionX-MTR", position.y),
        ("aircraftPositionY-MTR", position.x),
        ("velocityWorldU-MPS", velocity.x),
        ("velocityWorldV-MPS", velocity.y),
        ("velocityWorldW-MPS", velocity.z),
        ("velocityBodyU-MPS", along.x),
        ("velocityBodyV-MPS", along.y),
        ("velocityBodyW-MPS", along.z),
        // ArduPilot starts again if any key is missing, even one that it has no use for.
        ("accelerationWorldAX-MPS2", 0.0),
        ("accelerationWorldAY-MPS2", 0.0),
        ("accelerationWorldAZ-MPS2", 0.0),
        ("accelerationBodyAX-MPS2", force.x),
        ("accelerationBodyAY-MPS2", force.y),
        ("accelerationBodyAZ-MPS2", force.z),
        ("windX-MPS", wind.y),
        ("windY-MPS", wind.x),
        ("windZ-MPS", wind.z),
        ("propRPM", power.propellers_rpm.first().copied().unwrap_or_default()),
        ("heliMainRotorRPM", 0.0),
        ("batteryVoltage-VOLTS", readings.battery_v),
        ("batteryCurrentDraw-AMPS", readings.current_a),
        ("batteryRemainingCapacity-MAH", power.used_mah * power.charge_left / (1.0 - power.charge_left)),
        ("fuelRemaining-OZ", 0.0),
    ];
    let flags = [
        ("isLocked", false),
        ("hasLostComponents", state.damaged),
        ("anEngineIsRunning", true),
        ("isTouchingGround", state.on_ground),
        ("flightAxisControllerIsActive", true),
    ];

    let mut body = "<ReturnData><m-previousInputsState><m-selectedChannels>-1</m-selectedChannels>\
        <m-channelValues-0to1 xsi:type=\"SOAP-ENC:Array\" SOAP-ENC:arrayType=\"xsd:double[12]\">"
        .to_owned();
    radio[..CHANNELS]
        .iter()
        .for_each(|us| _ = write!(body, "<item>{:.4}</item>", (f64::from(*us) - 1000.0) / 1000.0));
    body += "</m-channelValues-0to1></m-previousInputsState><m-aircraftState>";
    numbers.iter().for_each(|(key, number)| _ = write!(body, "<m-{key}>{:.6}</m-{key}>", finite(*number)));
    flags.iter().for_each(|(key, flag)| _ = write!(body, "<m-{key}>{flag}</m-{key}>"));
    // With any other status, INAV takes the aircraft to be level and still.
    body += "<m-currentAircraftStatus>CAS-FLYING</m-currentAircraftStatus></m-aircraftState><m-notifications>\
        <m-resetButtonHasBeenPressed>false</m-resetButtonHasBeenPressed></m-notifications></ReturnData>";
    enveloped(&body)
}

fn enveloped(body: &str) -> String {
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SOAP-ENV:Envelope \
         xmlns:SOAP-ENV=\"http://schemas.xmlsoap.org/soap/envelope/\" \
         xmlns:SOAP-ENC=\"http://schemas.xmlsoap.org/soap/encoding/\" \
         xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xmlns:xsd=\"http://www.w3.org/2001/XMLSchema\">\
         <SOAP-ENV:Body>{body}</SOAP-ENV:Body></SOAP-ENV:Envelope>"
    );
    let head = "HTTP/1.1 200 OK\r\nContent-Type: text/xml; charset=utf-8";
    format!("{head}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{xml}", xml.len())
}
