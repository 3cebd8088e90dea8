//! Splits a text into tokens as ANTLR's lexer does. It takes the longest match, and of equal ones
//! the first rule. A loop that is not greedy stops once its rule can end.
//!
//! The rules run side by side as threads in order of priority. Each set of threads becomes a state
//! of an automaton when it is first met, so that a character usually costs one look-up.

use std::{
    ops::Range,
    sync::{Mutex, MutexGuard},
};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    definition::{LexerRule, ModeChange, Product, TokenKind},
    graph::{Graph, Kind, NodeId},
};

/// The automaton is forgotten when it has this many states or frames.
const MOST_STATES: usize = 20_000;
const MOST_FRAMES: usize = 2_000_000;
/// For one character. Only a rule that recurses without reading one gets near it.
const MOST_STEPS: usize = 200_000;

pub(crate) struct Lexer {
    rules: Vec<LexerRule<NodeId>>,
    automaton: Mutex<Automaton>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lexeme {
    /// `None` if it is skipped.
    pub(crate) kind: Option<TokenKind>,
    pub(crate) span: Range<usize>,
}

/// How far no rule could match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mismatch {
    pub(crate) offset: usize,
    /// What a rule wanted there, if one had begun.
    pub(crate) wanted: Option<NodeId>,
}

/// A lexer at work on one text.
pub(crate) struct Scan<'l> {
    rules: &'l [LexerRule<NodeId>],
    graph: &'l Graph,
    automaton: MutexGuard<'l, Automaton>,
    /// The current one is last.
    pub(crate) modes: Vec<usize>,
    /// Whether some predicate, had it been true, might have given other tokens.
    pub(crate) is_doubtful: bool,
    /// Whether it has passed one of its limits, so that its answers mean nothing.
    pub(crate) has_given_up: bool,
}

impl Lexer {
    pub(crate) fn new(rules: Vec<LexerRule<NodeId>>) -> Lexer {
        Lexer { rules, automaton: Mutex::default() }
    }

    pub(crate) fn scan<'l>(&'l self, graph: &'l Graph) -> Scan<'l> {
        let mut automaton = self.automaton.lock().unwrap_or_else(|it| it.into_inner());
        if automaton.states.len() > MOST_STATES || automaton.frames.len() > MOST_FRAMES {
            *automaton = Automaton::default();
        }
        let (rules, modes) = (&self.rules, vec![0]);
        Scan { rules, graph, automaton, modes, is_doubtful: false, has_given_up: false }
    }
}

impl Scan<'_> {
    /// The lexemes of all of `text`, as far as there are any.
    pub(crate) fn all(&mut self, text: &str) -> (Vec<Lexeme>, Option<Mismatch>) {
        let (mut lexemes, mut offset) = (Vec::new(), 0);
        while offset < text.len() {
            match self.next(text, offset) {
                Ok(lexeme) => offset = lexemes.push_mut(lexeme).span.end,
                Err(mismatch) => return (lexemes, Some(mismatch)),
            }
        }
        (lexemes, None)
    }

    pub(crate) fn next(&mut self, text: &str, start: usize) -> Result<Lexeme, Mismatch> {
        let mut offset = start;
        loop {
            let rule;
            (rule, offset) = self.longest_match(text, offset)?;
            for change in &self.rules[rule].mode_changes {
                match (*change, &mut self.modes[..]) {
                    (ModeChange::Set(mode), [.., current]) => *current = mode,
                    (ModeChange::Push(mode), _) => self.modes.push(mode),
                    (ModeChange::Pop, [_, _, ..]) => _ = self.modes.pop(),
                    _ => return Err(Mismatch { offset: start, wanted: None }),
                }
            }
            match self.rules[rule].product {
                Product::Token(kind) => {
                    return Ok(Lexeme { kind: Some(kind), span: start..offset });
                }
                Product::Skipped => return Ok(Lexeme { kind: None, span: start..offset }),
                Product::More => {}
            }
        }
    }

    /// The rule, and the end of its match.
    fn longest_match(&mut self, text: &str, start: usize) -> Result<(usize, usize), Mismatch> {
        let mut state = self.start_state(self.modes.last().copied().unwrap_or(0));
        let (mut best, mut guess_end, mut offset) = (None, 0, start);
        for c in text[start..].chars().map(Some).chain([None]) {
            let next = self.step(state, c);
            let State { threads, accepted, has_guess, is_cut_off, .. } =
                &self.automaton.states[next];
            let end = offset + c.map_or(0, char::len_utf8);
            self.has_given_up |= is_cut_off;
            best = accepted.filter(|_| end > start).map(|rule| (rule, end)).or(best);
            guess_end = if *has_guess { end } else { guess_end };
            if threads.is_empty() {
                break;
            }
            (state, offset) = (next, end);
        }
        self.is_doubtful |= guess_end >= best.map_or(start + 1, |it| it.1);
        best.ok_or_else(|| {
            let Automaton { states, frames, .. } = &*self.automaton;
            let first = states[state].threads.first().filter(|_| offset > start);
            Mismatch { offset, wanted: first.and_then(|it| Some(frames[it.frame?].node)) }
        })
    }

    fn start_state(&mut self, mode: usize) -> usize {
        if let Some(&state) = self.automaton.starts.get(&mode) {
            return state;
        }
        let rules = self.rules.iter().enumerate().filter(|(_, it)| it.mode == mode);
        let threads = rules.map(|(rule, it)| {
            let thread = Thread { rule, frame: None, is_lazy: false, is_guess: false };
            self.automaton.entering(thread, it.body, 0)
        });
        let threads = threads.collect();
        let state = self.automaton.settle(threads, self.graph);
        *self.automaton.starts.entry(mode).or_insert(state)
    }

    /// `None` is the end of the text.
    fn step(&mut self, state: usize, c: Option<char>) -> usize {
        let automaton = &mut *self.automaton;
        if let Some(&next) = automaton.steps.get(&(state, c)) {
            return next;
        }
        let mut moved = Vec::new();
        for thread in automaton.states[state].threads.clone() {
            let Some(Frame { parent, node, done }) = thread.frame.map(|it| automaton.frames[it])
            else {
                continue;
            };
            let outer = Thread { frame: parent, ..thread };
            match (&self.graph[node].kind, c) {
                (Kind::Text { text, is_any_case }, Some(c)) => {
                    let next = text[done..].chars().next().unwrap_or_default();
                    if next == c || *is_any_case && next.eq_ignore_ascii_case(&c) {
                        moved.push(automaton.entering(outer, node, done + c.len_utf8()));
                    }
                }
                (Kind::Class(set), Some(c)) if set.contains(c) => moved.push(outer),
                (Kind::End, None) => moved.push(outer),
                _ => {}
            }
        }
        let next = automaton.settle(moved, self.graph);
        *automaton.steps.entry((state, c)).or_insert(next)
    }
}

#[derive(Default)]
struct Automaton {
    frames: Vec<Frame>,
    frame_ids: FxHashMap<Frame, usize>,
    states: Vec<State>,
    state_ids: FxHashMap<State, usize>,
    /// By mode.
    starts: FxHashMap<usize, usize>,
    steps: FxHashMap<(usize, Option<char>), usize>,
}

/// A node that is being matched, within those that are to go on after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    parent: Option<usize>,
    node: NodeId,
    /// The bytes of a text, the items of a sequence, or the rounds of a repeat.
    done: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Thread {
    rule: usize,
    /// `None` once the rule has matched.
    frame: Option<usize>,
    /// Whether it has come through a loop that is not greedy.
    is_lazy: bool,
    /// Whether it has come through a predicate.
    is_guess: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// Each waits for a character.
    threads: Vec<Thread>,
    /// The first rule that has matched without a predicate.
    accepted: Option<usize>,
    /// Whether one before it has matched with a predicate.
    has_guess: bool,
    is_cut_off: bool,
}

impl Automaton {
    fn entering(&mut self, thread: Thread, node: NodeId, done: usize) -> Thread {
        let frame = Frame { parent: thread.frame, node, done };
        let id = *self.frame_ids.entry(frame).or_insert(self.frames.len());
        if id == self.frames.len() {
            self.frames.push(frame);
        }
        Thread { frame: Some(id), ..thread }
    }

    /// Runs `threads` until each waits for a character or has matched.
    fn settle(&mut self, mut threads: Vec<Thread>, graph: &Graph) -> usize {
        let (mut state, mut seen, mut matched) = (State::default(), FxHashSet::default(), None);
        threads.reverse();
        while let Some(thread) = threads.pop() {
            if seen.len() > MOST_STEPS || self.frames.len() > 2 * MOST_FRAMES {
                state = State { is_cut_off: true, ..State::default() };
                break;
            }
            if !seen.insert(thread) {
                continue;
            }
            match thread.frame.map(|frame| self.successors(thread, self.frames[frame], graph)) {
                Some(Some(next)) => threads.extend(next.into_iter().rev()),
                Some(None) if thread.is_lazy && matched == Some(thread.rule) => {}
                Some(None) => state.threads.push(thread),
                None => {
                    matched = Some(thread.rule);
                    state.has_guess |= thread.is_guess && state.accepted.is_none();
                    state.accepted = state.accepted.or(matched.filter(|_| !thread.is_guess));
                }
            }
        }
        let id = *self.state_ids.entry(state.clone()).or_insert(self.states.len());
        if id == self.states.len() {
            self.states.push(state);
        }
        id
    }

    /// What `thread` goes on as, in order of priority. `None` if it has to read a character first.
    fn successors(&mut self, thread: Thread, frame: Frame, graph: &Graph) -> Option<Vec<Thread>> {
        let Frame { parent, node, done } = frame;
        let mut outer = Thread { frame: parent, ..thread };
        Some(match &graph[node].kind {
            Kind::Text { text, .. } if done == text.len() => vec![outer],
            Kind::Text { .. } | Kind::Class(_) | Kind::End => return None,
            Kind::Rule(rule) => vec![self.entering(outer, graph.body(*rule), 0)],
            Kind::Token(_, item) | Kind::Except([item, _]) => vec![self.entering(outer, *item, 0)],
            Kind::Sequence(items) => match items.get(done) {
                Some(&item) => {
                    let rest = self.entering(outer, node, done + 1);
                    vec![self.entering(rest, item, 0)]
                }
                None => vec![outer],
            },
            Kind::Choice { options, is_lazy } => {
                outer.is_lazy |= is_lazy;
                options.iter().map(|&it| self.entering(outer, it, 0)).collect()
            }
            Kind::Repeat(repeat) => {
                let rounds = done as u32;
                outer.is_lazy |= repeat.is_lazy && rounds >= repeat.min;
                let again = repeat.allows_more(rounds).then(|| {
                    let rest = self.entering(outer, node, repeat.after(rounds) as usize);
                    self.entering(rest, repeat.item, 0)
                });
                let out = (rounds >= repeat.min).then_some(outer);
                let ways = if repeat.is_lazy { [out, again] } else { [again, out] };
                ways.into_iter().flatten().collect()
            }
            Kind::Predicate | Kind::Unknown => vec![Thread { is_guess: true, ..outer }],
        })
    }
}
