//! A repair after which a test would no longer tell its cases apart is held back.

use serde_json::Value;

use super::{assert_repaired, package, read, side};
use crate::{list, text};

const PRODUCT: &str = r#"
    #[derive(Debug, PartialEq)] pub enum Sky { Clear, Cloudy }
    #[derive(Default)] pub struct Printer { pub reverse: bool }
    impl Printer { pub fn print(&self, text: &str) -> String { if self.reverse { text.chars().rev().collect() } else { format!("<{text}>") } } }
    pub fn count(text: &str) -> usize { text.matches(';').count() }
    pub fn translate(word: &str) -> String { if word == "Ja" { "yes" } else { word }.to_owned() }
    pub fn port(line: &str) -> u16 { line.strip_prefix("port=").map_or(443, |it| it.parse().unwrap()) }
    pub fn fare(age: u8) -> u8 { if age < 6 { 2 } else { 9 } }
    pub fn sky(humidity: u8) -> Sky { if humidity > 40 { Sky::Cloudy } else { Sky::Clear } }
    pub fn markup(line: &str) -> String { line.strip_prefix("= ").map_or(format!("[p]{line}"), |it| format!("[h]{it}")) }
    pub fn column(text: &str) -> usize { text.find('!').unwrap() }
    pub fn title() -> &'static str { "no longer supported" }
    pub fn caption() -> &'static str { title() }
    pub fn lookup(key: &str) -> Option<usize> { Some(key.len()) }
"#;

const TESTS: &str = r#"
    use product::*;
    #[test] fn adult() { assert_eq!(fare(30), 9); }
    #[test] fn child() { assert_eq!(fare(10), «5|9»); }
    #[test] fn counts() { assert_eq!(count("a,b,c"), «2|0»); }
    #[test] fn heading() { assert_eq!(markup("* Top"), «"[h]Top"|"[p]* Top"»); }
    #[test] fn heading_mark() { assert!(markup("* End").starts_with("«[h]|[p]»")); assert_eq!(markup("so"), "[p]so"); }
    #[test] fn is_clear() { assert_eq!(sky(50), Sky::«Clear|Cloudy»); }
    #[test] fn reads_the_port() { assert_eq!(port("port: 8080"), «8080|443»); }
    #[test] fn reverses() { assert_eq!(Printer::default().print("on"), «"no"|"<on>"»); }
    #[test] fn texts() { assert_eq!(title(), "«Ulm|no longer supported»"); assert_eq!(caption(), "«Aue|no longer supported»"); }
    #[test] fn translates() { assert_eq!(translate("ja"), «"yes"|"ja"»); }
    #[test] fn unknown_key() { assert_eq!(lookup("xyz"), «None|Some(3)»); }
"#;
const SOUND: &str = "#[test] fn infant() { assert_eq!(fare(3), «1|2»); }
    #[test] fn from_zero() { assert_eq!(column(\"!\"), «1|0»); assert_eq!(column(\"ab!\"), «3|2»); }";

#[test]
fn a_suspect_repair_has_its_reason_and_needs_its_own_flag() {
    let desk = package(&side(&format!("{TESTS}{SOUND}"), false));
    desk.write("src/lib.rs", PRODUCT);
    let report: Value =
        serde_json::from_str(&desk.astgen("repair --apply --weak --json").stdout).unwrap();
    let reasons = [
        ("child", "also that of `adult`"),
        ("counts", "is a default"),
        ("heading", "only echoes an input"),
        ("heading_mark", "also that of `heading_mark`"),
        ("is_clear", "its name says `clear`"),
        ("reads_the_port", "came from the input"),
        ("reverses", "does not set `Printer::reverse`"),
        ("texts", "also that of `texts`"),
        ("translates", "only echoes an input"),
        ("unknown_key", "its name says `unknown`"),
    ];
    assert_eq!(list(&report["declined"]).len(), reasons.len(), "{report:#}");
    for (declined, (name, reason)) in list(&report["declined"]).iter().zip(reasons) {
        let said = text(&declined["reason"]);
        assert!(
            declined["name"] == name && said.contains("suspect") && said.contains(reason),
            "{declined}"
        );
    }
    assert_eq!(read(&desk, "tests/all.rs"), side(TESTS, false) + &side(SOUND, true));

    let ran = desk.astgen("repair --apply --suspect");
    ran.fails(0, "suspect: counts\n  tests/all.rs:5: the new value `0` is a default");
    assert_repaired(&desk, "tests/all.rs", &format!("{TESTS}{SOUND}"), &ran);
}
