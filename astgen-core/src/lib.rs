//! Lazy, countable, bounded-exhaustive generators, and the vocabulary that the rest of astgen
//! speaks. Nothing here does I/O or knows the syntax of any language.
//!
//! ```
//! use astgen_core::{Gen, choices};
//!
//! let visibility = choices("visibility", [("private", ""), ("public", "pub ")]);
//! let ty = choices("type", [("integer", "u8"), ("text", "String")]);
//! let fields = (visibility, ty).map(|(visibility, ty)| format!("{visibility}size: {ty}"));
//!
//! assert_eq!(fields.count()?.exact(), Some(4));
//! let (field, named) = fields.nth_with_choices(3)?.unwrap();
//! assert_eq!(field, "pub size: String");
//! assert_eq!(named.id(), "visibility=public,type=text");
//! # Ok::<(), astgen_core::GenError>(())
//! ```
//!
//! The feature `proptest` adds `strategy`, and `arbitrary` adds `from_unstructured`. They give a
//! generator's values to those libraries.

#![warn(missing_debug_implementations)]

mod case;
mod compiler;
mod contract;
mod crash;
mod diagnosis;
mod engine;
mod enumerate;
mod fault;
mod generator;
mod grammar;
mod language;
mod oracle;
mod outcome;
mod program;
mod promise;
mod refactoring;
mod source_files;
mod symptom;
mod trial;
mod verdict;

pub use case::{Case, Expectation, Reduction, Request, Target};
pub use compiler::{CompileError, Compiler, Ending, Execution, Place, Run};
pub use contract::{Contract, Control, Excuse, Explanation};
pub use crash::{Crash, catch_crash};
pub use diagnosis::{Diagnosis, Probe, Suspect};
pub use engine::{Engine, EngineSetup, Offers, Project};
pub use enumerate::{Enumerate, Fields, Sizes};
pub use fault::{Fault, UnknownName};
#[cfg(feature = "arbitrary")]
pub use generator::from_unstructured;
pub use generator::{
    AndThen, BoxGen, Chain, Choice, Choices, Count, Dependent, Filter, Fork, Gen, GenError, Guide,
    Labelled, Literal, Map, Pinned, Product, Recursive, Scope, Shareable, Shuffled, Smaller, Sum,
    Table, Within, alternatives, choices, concat, fresh_names, literal, optional, permutations,
    product, recursive, sequences, subsets, values,
};
#[cfg(feature = "proptest")]
pub use generator::{GenStrategy, GenValueTree, strategy};
pub use grammar::{Bounds, Covering, Criterion, Grammar, GrammarError};
#[doc(hidden)]
pub use grammar::{RuleOutline, SymbolOutline};
pub use language::{Language, Toolchain};
pub use oracle::{Batch, Oracle};
pub use outcome::{Outcome, Step};
pub use program::Program;
pub use promise::Promise;
pub use rayon;
pub use refactoring::{FaultFinder, Inverse, NamedCases, Refactoring, Structure};
pub use source_files::{SourceFiles, TooDeep};
pub use symptom::{Difference, DifferenceKind, OutputChange, Symptom};
pub use trial::Trial;
pub use verdict::{Class, Failure, Verdict};
