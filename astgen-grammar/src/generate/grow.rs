//! Builds a derivation around a route. What lies off the route is as simple as it can be, unless it
//! can meet a goal or is left to chance.

use super::paths::{Context, Goals};
use crate::{
    derivation::Derivation,
    graph::{Kind, NodeId, Repeat},
    random::Random,
    recognise::Recogniser,
};

/// How often a token is built again if it comes out as another one, such as a keyword.
const TOKEN_TRIES: u32 = 16;
/// Chance has no say once a derivation has this many parts, so that it ends.
const MOST_RANDOM_PARTS: usize = 600;
/// How much room a token has left for chance when it is built again.
const TOKEN_PARTS: usize = 40;

/// How to build one derivation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plan<'r> {
    /// The nodes to pass, each within the one before it. The last is the focus.
    pub(crate) route: &'r [NodeId],
    /// Of the focus: the number of its spelling, or of its rounds.
    pub(crate) variant: Option<u32>,
    /// The probability of a random choice at each fork.
    pub(crate) chance: f64,
    /// It goes after other goals until it has this many parts.
    pub(crate) room: usize,
    pub(crate) seed: u64,
}

/// The tokens of the derivation touch. It comes with the position of its focus.
pub(crate) fn grow(
    recogniser: &Recogniser,
    plan: Plan<'_>,
    goals: Option<&mut Goals<'_>>,
) -> Option<(Derivation, usize)> {
    let context = goals.is_some().then_some(0);
    let (derivation, random) = (Derivation::default(), Random::new(plan.seed));
    let mut grower = Grower {
        recogniser,
        plan,
        goals,
        derivation,
        random,
        focus: 0,
        random_until: MOST_RANDOM_PARTS,
        pursued: Vec::new(),
    };
    let root = plan.route.first().copied().filter(|&it| recogniser.graph.is_productive(it))?;
    grower.grow(root, context, plan.route)?;
    Some((grower.derivation, grower.focus))
}

struct Grower<'a, 'p> {
    recogniser: &'a Recogniser,
    plan: Plan<'a>,
    goals: Option<&'a mut Goals<'p>>,
    derivation: Derivation,
    random: Random,
    focus: usize,
    random_until: usize,
    /// The options that are being built for the sake of their goals. Some of those goals may come after
    /// a recursion, which must not take the same option for them again.
    pursued: Vec<(Option<Context>, NodeId)>,
}

impl Grower<'_, '_> {
    /// `route` starts at `node`, or is empty.
    fn grow(&mut self, node: NodeId, context: Option<Context>, route: &[NodeId]) -> Option<()> {
        let (graph, at) = (&self.recogniser.graph, self.derivation.open(node)?);
        let rest = route.get(1..).unwrap_or_default();
        let on = |child: NodeId| if rest.first() == Some(&child) { rest } else { &[] };
        let variant = self.plan.variant.filter(|_| route.len() == 1);
        if route.len() == 1 {
            self.focus = at;
        }
        self.meet(node, context);
        match &graph[node].kind {
            Kind::Text { .. } | Kind::Class(_) => {
                let spellings = &graph[node].spellings;
                let number = match variant {
                    Some(number) => number as usize,
                    None if self.has_room() || self.is_random() => {
                        self.random.below(spellings.len())
                    }
                    None => 0,
                };
                self.derivation.text.push_str(spellings.get(number)?);
            }
            Kind::Rule(rule) => {
                let paths = self.goals.as_ref().map(|it| it.paths).zip(context);
                let inner = paths.and_then(|(paths, context)| paths.after(paths.of(context, node)));
                self.grow(graph.body(*rule), inner, rest)?;
            }
            Kind::Sequence(items) => {
                // Or a rule that starts with itself would go on for the sake of its own later items.
                items.iter().for_each(|&it| self.meet(it, context));
                items.iter().try_for_each(|&it| self.grow(it, context, on(it)))?;
            }
            Kind::Choice { options, .. } => {
                let option = rest.first().copied().or_else(|| self.choose(options, context))?;
                self.pursued.push((context, option));
                self.grow(option, context, rest)?;
                self.pursued.pop();
            }
            Kind::Repeat(repeat) => self.repeat(*repeat, variant, context, rest)?,
            Kind::Token(_, item) | Kind::Except([item, _]) => {
                self.fitting(at, *item, context, rest)?
            }
            Kind::End => {}
            Kind::Predicate | Kind::Unknown => return None,
        }
        self.derivation.close(at);
        Some(())
    }

    fn meet(&mut self, node: NodeId, context: Option<Context>) {
        if let Some((goals, context)) = self.goals.as_mut().zip(context) {
            goals.meet(context, goals.paths.of(context, node));
        }
        if let Kind::Token(_, item) = self.recogniser.graph[node].kind {
            self.meet(item, context);
        }
    }

    fn has_room(&self) -> bool {
        self.derivation.parts.len() < self.plan.room
    }

    fn is_random(&mut self) -> bool {
        self.derivation.parts.len() < self.random_until && self.random.fraction() < self.plan.chance
    }

    fn prospects(&self, node: NodeId, context: Option<Context>) -> (usize, usize) {
        let steering = self.goals.as_ref().zip(context).filter(|_| self.has_room());
        steering.map_or((0, 0), |(goals, context)| goals.prospects(context, node))
    }

    fn count_met(&self) -> usize {
        self.goals.as_ref().map_or(0, |it| it.count_met())
    }

    fn choose(&mut self, options: &[NodeId], context: Option<Context>) -> Option<NodeId> {
        let graph = &self.recogniser.graph;
        let productive = options.iter().copied().filter(|&it| graph.is_productive(it));
        if self.is_random() {
            let count = productive.clone().count();
            return productive.clone().nth(self.random.below(count));
        }
        let promising = productive
            .filter(|&it| self.has_room() && !self.pursued.contains(&(context, it)))
            .map(|it| (self.prospects(it, context), it))
            .filter(|it| it.0 > (0, 0));
        promising.rev().max_by_key(|it| it.0).map(|it| it.1).or(graph.simplest(options))
    }

    fn repeat(
        &mut self,
        repeat: Repeat,
        count: Option<u32>,
        context: Option<Context>,
        mut route: &[NodeId],
    ) -> Option<()> {
        for rounds in 1.. {
            let met = self.count_met();
            self.grow(repeat.item, context, std::mem::take(&mut route))?;
            let is_promising =
                self.count_met() > met && self.prospects(repeat.item, context) > (0, 0);
            let goes_on =
                rounds < repeat.min.max(count.unwrap_or(0)) || is_promising || self.is_random();
            if !goes_on || !repeat.allows_more(rounds) {
                break;
            }
        }
        Some(())
    }

    /// Fills the part at `at` with `item`, and again by chance for as long as it does not fit.
    fn fitting(
        &mut self,
        at: usize,
        item: NodeId,
        context: Option<Context>,
        route: &[NodeId],
    ) -> Option<()> {
        let (plan, random_until, met) = (self.plan, self.random_until, self.count_met());
        for _ in 0..TOKEN_TRIES {
            self.grow(item, context, route)?;
            self.derivation.extend(at);
            if self.recogniser.fits(&self.derivation, at) {
                (self.plan, self.random_until) = (plan, random_until);
                return Some(());
            }
            self.derivation.empty(at);
            self.goals.iter_mut().for_each(|it| it.go_back_to(met));
            (self.plan.chance, self.plan.room, self.random_until) = (0.5, 0, at + TOKEN_PARTS);
        }
        None
    }
}

/// Like [`grow`], with a text of the language. If the plan gives none, it tries less room and then
/// more and more chance.
pub(crate) fn grow_valid(
    recogniser: &Recogniser,
    plan: Plan<'_>,
    separator: Option<&str>,
    mut goals: Option<&mut Goals<'_>>,
) -> Option<(Derivation, usize)> {
    const RANDOM_TRIES: u32 = 24;
    let rooms = std::iter::successors(Some(plan.room), |&it| (it > 0).then_some(it / 3));
    let planned = rooms.map(|room| Plan { room, ..plan });
    let random = (1..=RANDOM_TRIES).map(|number| Plan {
        chance: f64::from(number) / f64::from(2 * RANDOM_TRIES),
        room: 0,
        seed: plan.seed ^ u64::from(number) << 56,
        ..plan
    });
    let met = goals.as_ref().map_or(0, |it| it.count_met());
    planned.chain(random).find_map(|plan| {
        let grown = grow(recogniser, plan, goals.as_deref_mut());
        let valid = grown.and_then(|(it, focus)| Some((recogniser.finish(it, separator)?, focus)));
        goals.iter_mut().filter(|_| valid.is_none()).for_each(|it| it.go_back_to(met));
        valid
    })
}
