//! Reading and comparing Rust programs.

mod comments;
mod context;
mod diagnosis;
mod edit;
mod expand;
mod index;
mod layout;
mod macro_arguments;
mod mending;
mod nesting;
mod normalise;
mod plain_names;
mod reduce;
mod settings;
mod slice;
mod token;
mod tree;
mod variation;

use astgen_core::{
    BoxGen, Case, CompileError, Diagnosis, Language, Program, Reduction, SourceFiles, Symptom,
    Target,
};

pub use macro_arguments::edit_macro_arguments;
pub use normalise::normal_tokens;
pub use token::{Kind, Token, flatten, lex};
#[doc(hidden)]
pub use variation::{Broken, faults, of_layout, of_linted};

/// The words that come before the name of an item.
pub(crate) const DECLARERS: [&str; 10] =
    ["const", "enum", "fn", "macro_rules", "mod", "static", "struct", "trait", "type", "union"];

/// The [`Language`] of Rust programs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rust;

impl Rust {
    /// How Rust programs are kept in files.
    pub const FILES: SourceFiles = SourceFiles::new("rust", "main.rs")
        .with_editions(&["2015", "2018", "2021", "2024"], "2021")
        .with_nesting_check(nesting::check);
}

impl Language for Rust {
    fn source_files(&self) -> Option<SourceFiles> {
        Some(Rust::FILES)
    }

    fn parses(&self, program: &Program) -> bool {
        parse(program).is_some()
    }

    fn normalise(&self, program: &Program, original: &Program) -> Option<Vec<String>> {
        Some(normalise::with_canonical_names(normal_tokens(program)?, &names(original)))
    }

    fn reductions(&self, program: &Program) -> Vec<Reduction> {
        reduce::reductions(program)
    }

    fn slices(&self, program: &Program, target: &Target, clue: &str) -> Vec<Reduction> {
        slice::slices(program, target, clue)
    }

    fn layout(&self, program: &Program) -> Reduction {
        layout::layout(program)
    }

    fn renamings(&self, program: &Program) -> Vec<Reduction> {
        plain_names::renamings(program)
    }

    fn merge_files(&self, program: &Program) -> Option<Reduction> {
        reduce::in_one_file(program)
    }

    fn diagnose(&self, case: &Case, after: Option<&Program>, symptom: &Symptom) -> Diagnosis {
        diagnosis::diagnose(case, after, symptom)
    }

    fn contexts(&self, program: &Program, targets: &[Target]) -> Option<Vec<u64>> {
        Some(context::contexts(program, targets))
    }

    fn variations(&self, case: &Case, after: Option<&Program>) -> Option<BoxGen<Case>> {
        Some(variation::near(case, after))
    }

    fn directed_variations(&self, case: &Case, after: &Program) -> Option<BoxGen<Case>> {
        Some(variation::directed(case, after))
    }

    fn lost_comment(&self, before: &Program, after: &Program) -> Option<(String, String)> {
        comments::lost(before, after)
    }

    fn other_settings(&self, before: &Program, after: &Program) -> Vec<(String, [Program; 2])> {
        settings::others(before, after)
    }

    fn broken(&self, program: &Program, target: &Target, fault: &str) -> Option<(Program, Target)> {
        let found = faults(program, 1, |name, place| name == fault && place == target).pop()?;
        Some((found.program, found.target))
    }

    fn error_of_fix(
        &self,
        case: &Case,
        after: &Program,
        errors: [&CompileError; 2],
        mended: &[&str],
    ) -> Option<CompileError> {
        mending::error_of_fix(case, after, errors, mended)
    }

    fn name_at<'p>(&self, program: &'p Program, target: &Target) -> Option<&'p str> {
        name_at(program, target)
    }

    fn unescape<'n>(&self, name: &'n str) -> &'n str {
        unraw(name)
    }

    fn release(&self) {
        // Otherwise `proc-macro2` keeps every text that this thread has ever parsed.
        proc_macro2::extra::invalidate_current_thread_spans();
    }
}

/// Each file's path and syntax tree, or `None` if one does not parse.
pub fn parse(program: &Program) -> Option<Vec<(&str, syn::File)>> {
    program.files().map(|(path, text)| Some((path, syn::parse_file(text).ok()?))).collect()
}

/// A file's text as rustc reads it: without a byte order mark or a `#!` line, and with `\n` alone
/// between lines.
#[doc(hidden)]
pub fn plain(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if text.starts_with("#!/") { text.replacen("#!", "//", 1) } else { text }
}

/// Whether the program has code that only a build of its tests sees.
#[doc(hidden)]
pub fn has_tests(program: &Program) -> bool {
    let has_attribute = |text: &str| {
        let tokens = lex(text).unwrap_or_default();
        let is_test = |token: &Token| token.text == "test";
        let attributes = tokens.split(|token| token.text == "#").skip(1);
        let mut inside = attributes.flat_map(|it| it.iter().take_while(|token| token.text != "]"));
        // A macro can make an attribute of its argument.
        inside.any(|token| is_test(token) || token.text == "$") && tokens.iter().any(is_test)
    };
    program.files().any(|(_, text)| text.contains("test") && has_attribute(text))
}

/// Every word of the program, whether in code, strings or comments. Raw identifiers lose their
/// `r#`.
pub fn names(program: &Program) -> std::collections::HashSet<&str> {
    program.files().flat_map(|(_, text)| words(text)).collect()
}

/// The runs of letters, digits and `_` in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_char(c))
}

/// An identifier without its `r#`.
pub fn unraw(name: &str) -> &str {
    name.strip_prefix("r#").unwrap_or(name)
}

/// Whether `c` can be part of an identifier.
pub fn is_word_char(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

/// The identifier that `target` starts in or next to, without its `r#` or `'`.
pub fn name_at<'p>(program: &'p Program, target: &Target) -> Option<&'p str> {
    let text = program.file(&target.file)?;
    let start = text.get(..target.range.start)?.trim_end_matches(is_word_char).len();
    let rest = unraw(text[start..].trim_start_matches('\''));
    rest.split(|c| !is_word_char(c)).next().filter(|name| !name.is_empty())
}
