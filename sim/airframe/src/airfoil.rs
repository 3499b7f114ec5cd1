//! Wing sections of the NACA four-digit family (NACA Report 460).

/// A section's shape. Every figure is a share of the chord.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Airfoil {
    /// Greatest height of the mean line.
    pub camber: f64,
    /// How far back that height is.
    pub camber_at: f64,
    /// Greatest thickness.
    pub thickness: f64,
}

impl Default for Airfoil {
    fn default() -> Self {
        Self { camber: 0.0, camber_at: 0.4, thickness: 0.1 }
    }
}

impl Airfoil {
    /// Reads a name such as `naca 2412`. The error is the remedy.
    pub fn named(name: &str) -> Result<Self, String> {
        let name = name.to_lowercase();
        let digits = name.strip_prefix("naca").map(|rest| rest.trim_start_matches([' ', '-']));
        let number: u16 = digits
            .filter(|digits| digits.len() == 4 && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .and_then(|digits| digits.parse().ok())
            .ok_or("name a four-digit NACA section, such as \"naca 2412\"")?;
        let [camber, camber_at, thickness] = [number / 1000, number / 100 % 10, number % 100];
        if !(2..=30).contains(&thickness) {
            return Err("the last two digits are the thickness: use 02 to 30".to_owned());
        }
        if camber > 0 && camber_at == 0 {
            return Err("the second digit places the camber: use 1 to 9".to_owned());
        }
        Ok(Self {
            camber: f64::from(camber) / 100.0,
            camber_at: f64::from(camber_at.max(1)) / 10.0,
            thickness: f64::from(thickness) / 100.0,
        })
    }

    /// Height of the mean line at `x` from the leading edge.
    pub fn mean_line(&self, x: f64) -> f64 {
        let reach = if x < self.camber_at { self.camber_at } else { 1.0 - self.camber_at };
        let from_crest = (x - self.camber_at) / reach;
        self.camber * (1.0 - from_crest * from_crest)
    }

    /// Heights of the upper and lower surfaces at `x` from the leading edge.
    pub(crate) fn surfaces(&self, x: f64) -> (f64, f64) {
        let shape = 0.2969 * x.sqrt() + x * (-0.1260 + x * (-0.3516 + x * (0.2843 - x * 0.1015)));
        let half = 5.0 * self.thickness * shape;
        (self.mean_line(x) + half, self.mean_line(x) - half)
    }
}
