use astgen_core::{Table, choices};

/// An edition of Rust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edition {
    /// 2021.
    #[default]
    E2021,
    /// 2024.
    E2024,
}

impl Edition {
    /// The year, as rustc takes it.
    pub fn year(self) -> &'static str {
        match self {
            Edition::E2021 => "2021",
            Edition::E2024 => "2024",
        }
    }
}

/// The dimension `edition`.
pub fn editions() -> Table<Edition> {
    choices("edition", [Edition::E2021, Edition::E2024].map(|edition| (edition.year(), edition)))
}
