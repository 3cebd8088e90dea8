use astgen_core::Program;
use itertools::Itertools;
use similar::TextDiff;

/// A unified diff of two programs, with `context` lines around each change.
pub fn diff(before: &Program, after: &Program, context: usize) -> String {
    let paths = before.files().chain(after.files()).map(|(path, _)| path).unique();
    let files = paths.map(|path| {
        let (old, new) = (before.file(path), after.file(path));
        let name = |side, text: Option<_>| {
            text.map_or("/dev/null".to_owned(), |_| format!("{side}/{path}"))
        };
        let lines = TextDiff::from_lines(old.unwrap_or_default(), new.unwrap_or_default());
        lines
            .unified_diff()
            .context_radius(context)
            .header(&name("a", old), &name("b", new))
            .to_string()
    });
    files.collect()
}
