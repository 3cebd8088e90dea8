use astgen_core::Program;
use itertools::Itertools;

/// A hash of the words and signs that the edit removes and adds. Places, layout and brackets do not
/// count, so it is the same for one edit made in different surroundings.
pub(super) fn edit_shape(before: &Program, after: &Program) -> u64 {
    fn tokens(program: &Program) -> impl Iterator<Item = &str> {
        let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
        let texts = program
            .files()
            .flat_map(move |(_, text)| text.split(is_sign).chain(text.matches(is_sign)));
        texts.filter(|token| !token.trim().is_empty() && !"(){},;".contains(token))
    }
    let (old, new) = (tokens(before).counts(), tokens(after).counts());
    let changes = old.keys().chain(new.keys()).unique().sorted().filter_map(|token| {
        let change = new.get(token).cmp(&old.get(token));
        change.is_ne().then(|| format!("{token}{change:?}"))
    });
    xxhash_rust::xxh3::xxh3_64(changes.collect::<String>().as_bytes())
}
