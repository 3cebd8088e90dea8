//! Which of a generator's values the user asked for.

use astgen_core::{BoxGen, Count, Gen, Scope};
use itertools::Itertools;

use crate::error::{Error, closest};

/// A part of a generator's space.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct CaseSelection {
    /// How far values may depart from the simplest.
    pub scope: Scope,
    /// Choices that every value must have, as dimension and name. They do not count as departures.
    pub pins: Vec<(String, String)>,
    /// The id of the one value wanted, whatever the scope.
    pub case: Option<String>,
    /// Orders what comes after the pairs.
    pub seed: u64,
}

impl CaseSelection {
    /// `generator` with the pins applied. The other methods take this.
    pub fn narrow<T: 'static>(&self, generator: BoxGen<T>) -> BoxGen<T> {
        self.pins.iter().fold(generator, |generator, (dimension, name)| {
            generator.pinned(dimension, name).boxed()
        })
    }

    /// The number of values selected.
    pub fn count(&self, narrowed: &impl Gen) -> Result<Count, Error> {
        match &self.case {
            Some(id) => Ok(Count::exactly(narrowed.find(id).into_iter().count() as u128)),
            None => Ok(self.scope.count(narrowed)?),
        }
    }

    /// Their indices, in the order in which a run takes them.
    pub fn indices<'g>(
        &self,
        narrowed: &'g impl Gen,
    ) -> Result<Box<dyn Iterator<Item = u128> + Send + 'g>, Error> {
        Ok(match &self.case {
            Some(id) => Box::new(narrowed.find(id).into_iter()),
            None => Box::new(self.scope.indices(narrowed, self.seed)?),
        })
    }

    /// Checks that one of `generators`, at least, has a value for this selection.
    pub fn check<T: 'static>(&self, generators: &[BoxGen<T>]) -> Result<(), Error> {
        let counts: Vec<_> = generators.iter().map(Gen::count).try_collect()?;
        if self.pins.is_empty() && self.case.is_none() && counts.iter().any(|it| it.indices() > 0) {
            return Ok(());
        }
        let has_values = |generator: &BoxGen<T>| {
            let narrowed = self.narrow(generator.clone());
            let bounded = CaseSelection { scope: Scope::Medium, ..self.clone() };
            bounded.indices(&narrowed).is_ok_and(|mut indices| indices.next().is_some())
        };
        if generators.iter().any(has_values) {
            return Ok(());
        }
        let known = generators.iter().flat_map(dimensions).collect_vec();
        let in_id = self
            .case
            .iter()
            .flat_map(|id| id.split(','))
            .filter_map(|choice| choice.split_once('='));
        for (dimension, name) in
            self.pins.iter().map(|(a, b)| (a.as_str(), b.as_str())).chain(in_id)
        {
            let names = known
                .iter()
                .filter(|(it, _)| it == dimension)
                .flat_map(|(_, names)| names)
                .collect_vec();
            if names.is_empty() {
                return Err(absent(
                    "dimension",
                    dimension,
                    known.iter().map(|(it, _)| it.as_str()),
                ));
            }
            if !names.iter().any(|it| *it == name) {
                return Err(absent(
                    &format!("`{dimension}`"),
                    name,
                    names.into_iter().map(String::as_str),
                ));
            }
        }
        Err(Error::Usage(match &self.case {
            Some(id) => format!(
                "no case has the id `{id}`\n  `astgen gen` prints ids; `--where` takes choices in any order"
            ),
            None => "no case has all of those choices together".to_owned(),
        }))
    }
}

fn absent<'k>(kind: &str, name: &str, known: impl Iterator<Item = &'k str> + Clone) -> Error {
    Error::Usage(match closest(name, known.clone()) {
        Some(closest) => format!("no {kind} named `{name}`\n  did you mean `{closest}`?"),
        None => format!("no {kind} named `{name}`\n  use one of: {}", known.unique().join(", ")),
    })
}

/// Each dimension of `generator` with its choices, as far as the medium scope reaches them.
pub fn dimensions(generator: &impl Gen) -> Vec<(String, Vec<String>)> {
    let mut dimensions: Vec<(String, Vec<String>)> = Vec::new();
    for choices in
        (0..=2).flat_map(|tier| generator.tier(tier)).filter_map(|index| generator.choices(index))
    {
        for choice in choices.iter() {
            match dimensions.iter_mut().find(|(dimension, _)| dimension == choice.dimension()) {
                Some((_, names)) if names.iter().any(|name| name == choice.name()) => {}
                Some((_, names)) => names.push(choice.name().to_owned()),
                None => {
                    dimensions.push((choice.dimension().to_owned(), vec![choice.name().to_owned()]))
                }
            }
        }
    }
    dimensions
}
