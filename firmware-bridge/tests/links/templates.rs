use tipstall_firmware_bridge::cockpit::{GaugeTemplate, PanelTemplate};

use crate::pose::{banked, truth};

#[test]
fn a_gauges_line_has_decimals_scales_and_escapes() {
    let line = |template: &str| template.parse::<GaugeTemplate>().unwrap().line(&truth(&banked(), 0.0));
    assert_eq!(line("H{heading_deg},V{ Battery_V :2},{height_ft}"), "H30,V12.30,164\n");
    assert_eq!(line("{roll_deg:-40..40>180..0} {pitch_deg:0..2,5>0..255}"), "45 255\n");
    assert_eq!(line(r"{{{surge_g}}}\t{sway_g}\r\n"), "{0}\t0\r\n");
}

#[test]
fn a_panels_line_is_read_however_a_board_spaces_it_and_a_torn_one_is_not() {
    let template: PanelTemplate = "F{flaps:1023..23}, G{retracts};".parse().unwrap();
    let read =
        |line| template.read(line).map(|all| Vec::from_iter(all.into_iter().map(|(_, position)| position)));
    for line in ["F773,G1;", "\u{feff} f 773.0 , g +1 ; \r", "F773, G9;"] {
        assert_eq!(read(line), Some(vec![0.25, 1.0]), "{line}");
    }
    for line in ["73,G1;", "F773,G1", "F773,G1;F2", "Fnan,G1;", "F,G;", "ready", ""] {
        assert_eq!(read(line), None, "{line}");
    }
}

#[test]
fn a_wrong_template_gives_the_remedy() {
    for (template, words) in [
        ("{speed}", "airspeed_kt"),
        ("{rpm", "no `}`"),
        ("rpm", "no field"),
        ("{rpm:x}", "decimals"),
        ("{rpm:1..1>0..9}", "two different"),
    ] {
        assert!(template.parse::<GaugeTemplate>().unwrap_err().contains(words), "{template}");
    }
    assert!("{flaps}{retracts}".parse::<PanelTemplate>().unwrap_err().contains("put a comma"));
    assert!("{gear}".parse::<PanelTemplate>().unwrap_err().contains("retracts"));
}
