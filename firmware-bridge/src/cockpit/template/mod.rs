//! A builder's own line of text, such as `A{airspeed_kt:1},H{heading_deg:0}`: written for gauges, or read from switches.

mod gauge;
mod panel;

pub use gauge::GaugeTemplate;
pub use panel::{PanelControl, PanelTemplate};

const LONGEST_BYTES: usize = 1024;

/// Each field with the text before it, and the text after the last.
#[derive(Clone, Debug, PartialEq)]
struct Template<T> {
    fields: Vec<(String, T)>,
    end: String,
}

impl<T> Template<T> {
    /// `field` is given each one's name in lower case, and whatever follows its colon. Each error gives the remedy.
    fn parse(text: &str, field: impl Fn(&str, Option<&str>) -> Result<T, String>) -> Result<Self, String> {
        if text.len() > LONGEST_BYTES {
            return Err(format!("a template may be at most {LONGEST_BYTES} bytes"));
        }
        let (mut fields, mut before, mut rest) = (Vec::new(), String::new(), text);
        while let Some(next) = rest.chars().next() {
            let escapes = [("{{", '{'), ("}}", '}'), ("\\n", '\n'), ("\\r", '\r'), ("\\t", '\t')];
            if let Some((meant, after)) =
                escapes.iter().find_map(|(typed, meant)| Some((meant, rest.strip_prefix(typed)?)))
            {
                before.push(*meant);
                rest = after;
            } else if next == '{' {
                let (inside, after) =
                    rest[1..].split_once('}').ok_or("a `{` has no `}`: write `{{` for a brace itself")?;
                let (name, detail) = inside
                    .split_once(':')
                    .map_or((inside, None), |(name, detail)| (name, Some(detail.trim())));
                fields.push((std::mem::take(&mut before), field(&name.trim().to_lowercase(), detail)?));
                rest = after;
            } else {
                before.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        match fields.is_empty() {
            true => Err("the template has no field: put a name in braces".to_owned()),
            false => Ok(Self { fields, end: before }),
        }
    }
}

/// Two numbers with `..` between, which may have decimal commas.
fn range(text: &str) -> Result<[f64; 2], String> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok().filter(|it| it.abs() < 1e12);
    let ends = text.split_once("..").and_then(|(from, to)| Some([number(from)?, number(to)?]));
    ends.filter(|[from, to]| from != to)
        .ok_or(format!("`{text}` is no range: write two different numbers, as in 0..1023"))
}

/// How far `value` is through `range`, from 0 to 1.
fn share(value: f64, [from, to]: [f64; 2]) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
