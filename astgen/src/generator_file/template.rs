//! A fixture with holes, and the dimensions that fill them.
//!
//! ```toml
//! template = "fn f(a: u32) -> u32 { #body } fn main() { observe(&($0f(1) * 2)); }"
//! dimensions.body = { name = "a", sum = "a + 1" }
//! ```

use std::{path::Path, sync::Arc};

use astgen_core::{BoxGen, Case, Gen, choices, product};
use astgen_hunt::{Error, fixture};
use astgen_rust::{ROOT, Rust, syntax::is_word_char, text};
use itertools::Itertools;
use serde::Deserialize;

use super::{
    dimension::{Dimension, names},
    header,
};
use crate::user_file;

/// The hole for the variables that the built-in pieces use.
const VARIABLES: &str = "variables";
/// Stands for that hole until the rest is filled.
const PENDING: &str = "\0";
const MOST_DIMENSIONS: usize = 64;
const MOST_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    refactoring: Option<String>,
    new_name: Option<String>,
    template: String,
    #[serde(default)]
    dimensions: toml::Table,
    #[serde(default)]
    exclude: Vec<toml::Table>,
}

#[derive(Clone)]
pub(crate) struct Template(Arc<Contents>);

struct Contents {
    path: String,
    refactoring: Option<String>,
    new_name: Option<String>,
    text: String,
    dimensions: Vec<Dimension>,
    /// Each has dimensions with some of their rows. A case that fits all of them is left out.
    exclusions: Vec<Vec<(usize, Vec<usize>)>>,
}

/// A stretch of a text with holes.
enum Piece<'t> {
    Text(&'t str),
    /// The dimension and the part.
    Hole(usize, &'t str),
}

impl Template {
    pub(crate) fn read(path: &Path, text: &str) -> Result<Template, Error> {
        let file: File = user_file::toml(path, text)?;
        let contents = Contents::of(path, file)
            .map_err(|why| Error::Usage(format!("{}: {why}", path.display())))?;
        Ok(Template(Arc::new(contents)))
    }

    /// The refactoring that the file names, if any.
    pub(crate) fn refactoring(&self) -> Option<&str> {
        self.0.refactoring.as_deref()
    }

    /// Checks that the simplest case, and each that departs from it once, is a fixture of `refactoring`.
    pub(crate) fn check(&self, refactoring: &str) -> Result<(), Error> {
        let (rows, path) = (self.rows(), &self.0.path);
        let simplest = (0..=1)
            .flat_map(|tier| rows.tier(tier))
            .filter_map(|index| rows.nth_with_choices(index).ok()?);
        for (rows, choices) in simplest {
            let unusable = |error| {
                Error::Usage(format!("{path}: the case `{}` is no fixture: {error}", choices.id()))
            };
            self.0.case(refactoring, &rows).map_err(unusable)?;
        }
        Ok(())
    }

    pub(crate) fn cases(&self, refactoring: &str) -> BoxGen<Case> {
        let (contents, name) = (Arc::clone(&self.0), refactoring.to_owned());
        // A run counts a case that cannot be built as invalid.
        self.rows()
            .map(move |rows| contents.case(&name, &rows).unwrap_or_else(|error| panic!("{error}")))
            .boxed()
    }

    /// The row of each dimension, for each case.
    fn rows(&self) -> impl Gen<Item = Vec<usize>> + use<> {
        let table = |it: &Dimension| {
            choices(it.name.clone(), it.rows.iter().map(|(name, _)| name.clone()).zip(0..))
        };
        let contents = Arc::clone(&self.0);
        product(self.0.dimensions.iter().map(table)).filter(move |rows| contents.is_wanted(rows))
    }
}

impl Contents {
    fn of(path: &Path, file: File) -> Result<Contents, String> {
        if file.dimensions.len() > MOST_DIMENSIONS {
            return Err(format!("a generator file may have at most {MOST_DIMENSIONS} dimensions"));
        }
        let dimensions = file.dimensions.into_iter().map(|(name, written)| {
            Dimension::read(name.clone(), written)
                .map_err(|why| format!("dimension `{name}`: {why}"))
        });
        let mut contents = Contents {
            path: path.display().to_string(),
            refactoring: file.refactoring,
            new_name: file.new_name,
            text: file.template,
            dimensions: dimensions.try_collect()?,
            exclusions: Vec::new(),
        };
        let exclusion = |table: &toml::Table| {
            let term = |(name, picked): (&String, &toml::Value)| {
                let at = contents
                    .dimension(name)
                    .ok_or_else(|| format!("an exclusion names `{name}`, which is no dimension"))?;
                Ok::<_, String>((
                    at,
                    names(picked)?
                        .into_iter()
                        .map(|it| contents.dimensions[at].row(it))
                        .try_collect()?,
                ))
            };
            table.iter().map(term).collect::<Result<Vec<_>, _>>()
        };
        contents.exclusions = file.exclude.iter().map(exclusion).try_collect()?;

        let mut lengths = vec![Length::Unseen; contents.dimensions.len()];
        for text in contents.roots() {
            contents.longest(text, &mut lengths)?;
        }
        match lengths
            .iter()
            .position(|it| *it == Length::Unseen)
            .map(|at| &contents.dimensions[at].name)
        {
            Some(name) => {
                Err(format!("nothing uses the dimension `{name}`; write `#{name}` where it goes"))
            }
            None => Ok(contents),
        }
    }

    fn roots(&self) -> impl Iterator<Item = &str> {
        self.new_name.as_deref().into_iter().chain([self.text.as_str()])
    }

    fn dimension(&self, name: &str) -> Option<usize> {
        self.dimensions.iter().position(|it| it.name == name)
    }

    fn pieces<'t>(&self, text: &'t str) -> Result<Vec<Piece<'t>>, String> {
        let word = |text: &'t str| text.split(|c| !is_word_char(c)).next().unwrap_or_default();
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (at, _) in text.match_indices('#') {
            let (before, name) = (&text[..at], word(&text[at + 1..]));
            // Rust's own: a raw identifier or string, and a flag in a format string.
            let is_raw = before.strip_suffix('r').is_some_and(|it| !it.ends_with(is_word_char));
            if is_raw
                || !name.starts_with(char::is_alphabetic)
                || before.ends_with(':') && !before.ends_with("::") && name.len() == 1
            {
                continue;
            }
            pieces.push(Piece::Text(&text[done..at]));
            done = at + 1 + name.len();
            match self.dimension(name) {
                Some(dimension) => {
                    let parts = &self.dimensions[dimension].rows[0].1;
                    let part = text[done..]
                        .strip_prefix('.')
                        .map(word)
                        .filter(|_| !parts.contains_key(""))
                        .unwrap_or_default();
                    if !parts.contains_key(part) {
                        return Err(format!(
                            "`#{name}` needs one of its parts: {}",
                            parts.keys().map(|it| format!("`#{name}.{it}`")).join(", ")
                        ));
                    }
                    done += part.len() + usize::from(!part.is_empty());
                    pieces.push(Piece::Hole(dimension, part));
                }
                None if name == VARIABLES => pieces.push(Piece::Text(PENDING)),
                None => match self
                    .dimensions
                    .iter()
                    .find(|it| strsim::jaro_winkler(&it.name, name) > 0.85)
                {
                    Some(near) => {
                        return Err(format!(
                            "there is no dimension `{name}`; did you mean `#{}`?",
                            near.name
                        ));
                    }
                    None => pieces.push(Piece::Text(&text[at..done])),
                },
            }
        }
        pieces.push(Piece::Text(&text[done..]));
        Ok(pieces)
    }

    /// The most bytes that `text` can grow to. This also finds holes that are wrong or go in circles.
    fn longest(&self, text: &str, lengths: &mut [Length]) -> Result<usize, String> {
        let mut all = 0;
        for piece in self.pieces(text)? {
            all += match piece {
                Piece::Text(text) => text.len() + 1,
                Piece::Hole(at, _) => match lengths[at] {
                    Length::Known(length) => length,
                    Length::Open => {
                        return Err(format!(
                            "the dimension `{}` holds itself",
                            self.dimensions[at].name
                        ));
                    }
                    Length::Unseen => {
                        lengths[at] = Length::Open;
                        let mut texts =
                            self.dimensions[at].rows.iter().flat_map(|(_, parts)| parts.values());
                        let length = texts.try_fold(0, |most, text| {
                            self.longest(text, lengths).map(|it| it.max(most))
                        })?;
                        lengths[at] = Length::Known(length);
                        length
                    }
                },
            };
            if all > MOST_BYTES {
                return Err("a case could be larger than 1 MiB".to_owned());
            }
        }
        Ok(all)
    }

    fn fill(&self, text: &str, rows: &[usize], used: &mut [bool]) -> String {
        let pieces = self.pieces(text).unwrap_or_default().into_iter().map(|piece| match piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Hole(at, part) => {
                used[at] = true;
                self.fill(&self.dimensions[at].rows[rows[at]].1[part], rows, used)
            }
        });
        pieces.collect()
    }

    /// Varying a dimension that the case does not use would only repeat the case.
    fn is_wanted(&self, rows: &[usize]) -> bool {
        let mut used = vec![false; rows.len()];
        self.roots().for_each(|text| _ = self.fill(text, rows, &mut used));
        let fits = |(at, picked): &(usize, Vec<usize>)| used[*at] && picked.contains(&rows[*at]);
        rows.iter().zip(&used).all(|(&row, &used)| used || row == 0)
            && !self.exclusions.iter().any(|terms| terms.iter().all(fits))
    }

    fn case(&self, refactoring: &str, rows: &[usize]) -> Result<Case, fixture::ParseError> {
        let fill = |text: &str| self.fill(text, rows, &mut vec![false; rows.len()]);
        let (header, filled) =
            (header(refactoring, self.new_name.as_deref().map(fill).as_deref()), fill(&self.text));
        let mut case = fixture::parse(
            &(header + &filled.replace(PENDING, &text::variables(&filled))),
            Rust::FILES,
        )?;

        let root = case.program.file(ROOT).unwrap_or_default();
        let (before, after) = text::support_for(root);
        let (head, items) = root.split_at(text::after_inner_attributes(root));
        let (start, items) = (head.len(), items.strip_suffix('\n').unwrap_or(items));
        case.program.set_file(ROOT, format!("{head}{before}{items}\n{after}"));
        let target = &mut case.request.target;
        if target.file == ROOT {
            let moved = |offset: usize| if offset < start { offset } else { offset + before.len() };
            target.range = moved(target.range.start)..moved(target.range.end);
        }
        Ok(case)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Length {
    Unseen,
    /// It is being worked out.
    Open,
    Known(usize),
}
