//! Names and selects the offers of a refactoring that an engine offers several times at one place,
//! such as once for each method.

use std::collections::HashMap;

use astgen_core::{Outcome, Program, Request, Step};
use itertools::Itertools;

/// Which of a request's offers to carry out, unless it names one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhichOffers {
    First,
    All,
}

/// Those of the titled `offers` that are wanted, each with the request that asks for it alone.
pub(crate) fn select<T>(
    offers: Vec<(String, T)>,
    request: &Request,
    which: WhichOffers,
) -> Vec<(Request, T)> {
    let (is_single, mut seen) = (offers.len() == 1, HashMap::<String, usize>::new());
    let named = offers.into_iter().map(|(title, offer)| {
        // A title goes on one line of a fixture, and has to tell its offer from the others.
        let title = title.split_whitespace().join(" ");
        let number = *seen.entry(title.clone()).and_modify(|it| *it += 1).or_insert(1);
        (if number == 1 && !title.is_empty() { title } else { format!("{title}({number})") }, offer)
    });
    let wanted = named.filter(|(title, _)| request.offer.as_ref().is_none_or(|it| it == title));
    let requests = wanted.map(|(title, offer)| {
        let mut request = request.clone();
        if !is_single {
            request.offer = Some(title);
        }
        (request, offer)
    });
    requests.take(if which == WhichOffers::First { 1 } else { usize::MAX }).collect()
}

/// A step for each of `answers`, or one that says that nothing was offered.
pub(crate) fn steps(
    program: &Program,
    request: &Request,
    mut answers: Vec<(Request, Outcome)>,
) -> Vec<Step> {
    if answers.is_empty() {
        answers.push((request.clone(), Outcome::NotOffered));
    }
    answers.into_iter().map(|(request, it)| Step::new(program.clone(), request, it)).collect()
}

/// The outcome of the first of `answers`.
pub(crate) fn first(answers: Vec<(Request, Outcome)>) -> Outcome {
    answers.into_iter().next().map_or(Outcome::NotOffered, |(_, outcome)| outcome)
}

#[cfg(test)]
mod tests {
    use astgen_core::Target;

    use super::*;

    fn selected(
        titles: &[&str],
        named: Option<&str>,
        which: WhichOffers,
    ) -> Vec<(Option<String>, usize)> {
        let mut request = Request::new("any", Target::cursor("main.rs", 0));
        request.offer = named.map(str::to_owned);
        let offers = titles.iter().map(|it| it.to_string()).zip(0..).collect();
        select(offers, &request, which).into_iter().map(|(it, at)| (it.offer, at)).collect()
    }

    #[test]
    fn each_offer_gets_a_name_that_selects_it() {
        let titles = ["Use a", "Use\n  b", "Use a"];
        let all = selected(&titles, None, WhichOffers::All);
        let names = all.iter().map(|(name, _)| name.as_deref().unwrap()).collect_vec();
        assert_eq!(names, ["Use a", "Use b", "Use a(2)"]);
        for (name, at) in &all {
            assert_eq!(
                selected(&titles, name.as_deref(), WhichOffers::First),
                [(name.clone(), *at)]
            );
        }
        assert_eq!(selected(&titles, Some("Use c"), WhichOffers::All), []);
        assert_eq!(selected(&["Only"], None, WhichOffers::All), [(None, 0)]);
    }
}
