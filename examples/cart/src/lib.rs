//! A shopping cart whose prices and receipt have changed on purpose, so that its tests fail. Run
//! `astgen repair` here.

/// What members pay for shipping, in cents. It was 199.
const MEMBER_SHIPPING: u32 = 149;
const SHIPPING: u32 = 499;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    name: String,
    cents: u32,
}

impl Line {
    pub fn new(name: &str, cents: u32) -> Line {
        Line { name: name.to_owned(), cents }
    }
}

pub struct Cart {
    lines: Vec<Line>,
    is_member: bool,
}

impl Cart {
    pub fn of(lines: &[Line], is_member: bool) -> Cart {
        Cart { lines: lines.to_vec(), is_member }
    }

    pub fn is_member(&self) -> bool {
        self.is_member
    }

    pub fn total(&self) -> u32 {
        let shipping = if self.is_member { MEMBER_SHIPPING } else { SHIPPING };
        self.lines.iter().map(|line| line.cents).sum::<u32>() + shipping
    }

    /// It ended in `cents`.
    pub fn receipt(&self) -> String {
        format!("{} items: {} ¢", self.lines.len(), self.total())
    }

    /// It cost 250.
    pub fn gift_wrap(&self) -> Line {
        Line::new("gift wrap", 275)
    }
}
