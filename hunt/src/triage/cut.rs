//! Applies a language's reductions to a case, and keeps its target in place.

use astgen_core::{Case, Reduction, Target};
use itertools::Itertools;

/// The text that `cut` takes out.
pub(super) fn removed_text(case: &Case, cut: &Reduction) -> String {
    cut.iter()
        .filter_map(|(place, _)| case.program.file(&place.file)?.get(place.range.clone()))
        .collect()
}

/// As many of `cuts` as do not overlap, the first ones first.
pub(super) fn combine_cuts(cuts: &[Reduction]) -> Reduction {
    let overlap = |a: &Target, b: &Target| {
        a.file == b.file && a.range.start < b.range.end && b.range.start < a.range.end
    };
    cuts.iter().fold(Reduction::new(), |mut all, cut| {
        if !cut.iter().any(|(place, _)| all.iter().any(|(taken, _)| overlap(place, taken))) {
            all.extend(cut.iter().cloned());
        }
        all
    })
}

/// `None` if the cut takes away an end of the target.
pub(super) fn apply_cut(case: &Case, cut: &Reduction) -> Option<Case> {
    let mut reduced = case.clone();
    for (place, replacement) in cut.iter().sorted_by_key(|(place, _)| place.range.start).rev() {
        let mut text = reduced.program.file(&place.file)?.to_owned();
        text.get(place.range.clone())?;
        text.replace_range(place.range.clone(), replacement);
        reduced.program.set_file(&place.file, text);

        let target = &mut reduced.request.target;
        if target.file == place.file {
            let moved = |offset: usize| (offset + replacement.len()).checked_sub(place.range.len());
            let start = match target.range.start {
                start if start >= place.range.end => moved(start)?,
                start if start < place.range.start => start,
                _ => return None,
            };
            let end = match target.range.end {
                _ if target.range.is_empty() => start,
                end if end <= place.range.start => end,
                end if end > place.range.end => moved(end)?,
                _ => return None,
            };
            target.range = start..end;
        }
    }
    Some(reduced)
}
