//! Tables of named choices, and how one choice from each makes the recipe for a program.
//!
//! A choice is a [`Piece`]: fillings for the holes of quotations. Four keys are special.
//!
//! | Key | Gives |
//! |---|---|
//! | `with` | Types and statements for `main`. Those of all pieces are merged |
//! | `new_name`, `rule` | Those parts of the request |
//! | `refuse` | The reason why an engine has to refuse |
//!
//! A table's first choice and the skeleton give defaults, which any departure may replace. Two
//! departures that fill one hole differently do not go together. So a choice states what it relies on
//! by filling that hole, or a hole that no quotation has, such as `writes: "yes"`. The
//! value `mixed` in such a hole goes with neither `yes` nor `no`.

use astgen_core::{BoxGen, Gen, choices, product};

use crate::ast::{Holes, Word};

const WITH: Word = "with";

pub(super) type Piece = &'static [(Word, Word)];

/// Named choices, simplest first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dimension {
    pub(super) name: Word,
    pub(super) rows: &'static [(Word, Piece)],
}

macro_rules! piece {
    ($($hole:ident: $filling:expr),* $(,)?) => { &[$((stringify!($hole), $filling)),*] };
}

macro_rules! dimension {
    ($name:literal: $($row:literal { $($fillings:tt)* })*) => {
        Dimension { name: $name, rows: &[$(($row, piece! { $($fillings)* })),*] }
    };
}

pub(super) use {dimension, piece};

/// All that is needed to build one program.
#[derive(Debug, Default)]
pub(super) struct Recipe {
    pub(super) holes: Holes,
    /// The quotations to merge, the skeleton's first.
    pub(super) parts: Vec<Word>,
    pub(super) is_simplest: bool,
}

#[derive(Clone, Copy)]
struct Chosen {
    piece: Piece,
    is_departure: bool,
}

/// Every way to fill `skeleton` with choices that go together, one of each dimension.
pub(super) fn compose(skeleton: Piece, dimensions: &[Dimension]) -> BoxGen<Recipe> {
    let tables = dimensions.iter().map(|dimension| {
        let rows = dimension.rows.iter().enumerate();
        choices(
            dimension.name,
            rows.map(|(at, &(name, piece))| (name, Chosen { piece, is_departure: at > 0 })),
        )
    });
    let defaults: Vec<_> =
        dimensions.iter().flat_map(|dimension| dimension.rows[0].1).chain(skeleton).collect();
    product(tables)
        .filter(|chosen| go_together(chosen))
        .map(move |chosen| {
            let is_simplest = !chosen.iter().any(|choice| choice.is_departure);
            let mut recipe = Recipe { is_simplest, ..Recipe::default() };
            for &(hole, filling) in defaults.iter().copied().chain(departures(&chosen)) {
                if hole == WITH {
                    recipe.parts.push(filling);
                } else {
                    recipe.holes.fill(hole, filling);
                }
            }
            recipe
        })
        .boxed()
}

fn departures(chosen: &[Chosen]) -> impl Iterator<Item = &'static (Word, Word)> {
    chosen.iter().filter(|choice| choice.is_departure).flat_map(|choice| choice.piece)
}

fn go_together(chosen: &[Chosen]) -> bool {
    departures(chosen).all(|(hole, filling)| {
        *hole == WITH || departures(chosen).all(|other| other.0 != *hole || other.1 == *filling)
    })
}
