#[derive(Debug, PartialEq)]
pub enum Shape { Dot, Line(u32), Named { name: String, sides: Option<u8> } }

#[derive(Debug, PartialEq)]
pub struct Point { pub x: i32, pub y: i32 }

#[derive(Debug, PartialEq)]
pub struct Account { owner: String, fee: u32 }

impl Account {
    pub fn new(owner: &str) -> Account { Account { owner: owner.to_owned(), fee: 0 } }
    pub fn owner(&self) -> &str { &self.owner }
    pub fn fee(&self) -> u32 { self.fee }
}

#[derive(Debug, PartialEq)]
pub struct Percent(u8);

impl Percent {
    pub const MAX: Percent = Percent(100);
    pub fn new(value: u8) -> Percent { Percent(value) }
}

#[derive(Debug)]
pub struct Unequal { pub x: u8 }

impl PartialEq for Unequal {
    fn eq(&self, _: &Unequal) -> bool { false }
}

pub fn unequal() -> Unequal { Unequal { x: 1 } }
pub fn open(owner: &str) -> Account { Account { owner: owner.to_owned(), fee: 5 } }
pub fn triple(n: i32) -> i32 { 3 * n }
pub fn third(n: f64) -> f64 { n / 3.0 }
pub fn shout(text: &str) -> String { text.to_uppercase() }
pub fn words(text: &str) -> Vec<String> { text.split([' ', '-']).map(str::to_owned).collect() }
pub fn point() -> Point { Point { x: 1, y: -2 } }
pub fn triangle() -> Shape { Shape::Named { name: "triangle".to_owned(), sides: Some(3) } }
pub fn line() -> Shape { Shape::Line(7) }
pub fn find(n: u32) -> Option<String> { (n > 1).then(|| n.to_string()) }
pub fn parse(text: &str) -> Result<u8, std::num::ParseIntError> { text.parse() }
pub fn divide(a: u32, b: u32) -> u32 { a / b }
pub fn stock() -> String { "4 größe, 35 left".to_owned() }
pub fn pause() -> std::time::Duration { std::time::Duration::from_secs_f64(1.5) }

#[derive(Debug, PartialEq)]
pub enum Refusal { Blank, Long(usize) }

#[derive(Debug, PartialEq)]
pub struct Release(u8, u8);

impl std::str::FromStr for Release {
    type Err = Refusal;
    fn from_str(text: &str) -> Result<Release, Refusal> {
        let (major, minor) = text.split_once('.').ok_or(Refusal::Blank)?;
        Ok(Release(major.parse().unwrap(), minor.parse().unwrap()))
    }
}

pub fn latest() -> Release { Release(4, 17) }
pub fn tag(text: &str) -> Result<String, Refusal> {
    match text.len() { 0 => Err(Refusal::Blank), 1..6 => Ok(format!("#{text}")), n => Err(Refusal::Long(n)) }
}
pub fn report(rooms: u32) -> String { format!("House\n  rooms: {}\n  roof: slate\n", rooms + 10) }
pub fn letters(text: &str) -> std::collections::BTreeSet<char> { text.chars().chain(['!']).collect() }
pub fn checksum(text: &str) -> Vec<u8> { vec![0xc0, 0xff, text.len() as u8 + 0x80] }
pub fn drain(litres: u32) { assert!(litres < 50, "the tank holds only 50 litres"); }
pub async fn fetch(n: i32) -> i32 { n + 100 }
pub fn stock_levels() -> std::collections::BTreeMap<&'static str, u8> { [("nails", 35)].into() }
