//! pest, through its own crates. Strings are built as if the grammar were context-free, and pest's
//! interpreter then drops those that an ordered choice or a lookahead rules out.
//!
//! ```text
//! name = @{ !keyword ~ ASCII_ALPHA+ }
//! ```

use ::pest::{
    error::{ErrorVariant, InputLocation, LineColLocation},
    iterators::{Pair, Pairs},
};
use astgen_core::catch_crash;
use itertools::Itertools;
use pest_meta::{
    ast::{self, RuleType},
    parser::{self, Rule as Meta},
};
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, DEEPEST_GROUP, too_deep};
use crate::{
    chars::CharSet,
    definition::{Definition, Definitions, Expr, Spacing, Tokenising},
    error::{Error, Note, Place},
};

/// Of one rule, with its counted repeats written out. pest does write them out, and recurses as deep.
const MOST_TERMS: u64 = 2000;
const SKIPPED: [&str; 2] = ["WHITESPACE", "COMMENT"];

pub(super) fn read(text: &str, file: &Place) -> Result<Definitions, Error> {
    check_comments(text, file)?;
    // pest panics on a few things that it parses, such as an escape that is no character.
    catch_crash(|| definitions(text, file))
        .unwrap_or_else(|crash| Err(file.error(format!("pest cannot read it: {crash}"))))
}

/// pest takes an exponential time to give up on comments that are not closed.
fn check_comments(text: &str, file: &Place) -> Result<(), Error> {
    let (mut cursor, mut comments) = (Cursor::new(text, file), Vec::new());
    while !cursor.rest.is_empty() {
        if cursor.eat("/*") {
            comments.push(cursor.clone());
        } else if !comments.is_empty() && cursor.eat("*/") {
            comments.pop();
        } else if !comments.is_empty() {
            cursor.next_char();
        } else if cursor.eat("//") {
            cursor.take_while(|c| c != '\n');
        } else if let Some(quote) = cursor.next_char().filter(|c| ['"', '\''].contains(c)) {
            while let Some(inside) = cursor.next_char().filter(|&c| c != quote) {
                if inside == '\\' {
                    cursor.next_char();
                }
            }
        }
    }
    comments.first().map_or(Ok(()), |it| Err(it.unclosed("*/", "comment")))
}

fn definitions(text: &str, file: &Place) -> Result<Definitions, Error> {
    let problem = |error: ::pest::error::Error<Meta>| {
        let (LineColLocation::Pos((line, _)) | LineColLocation::Span((line, _), _)) =
            error.line_col;
        let found = match (&error.variant, &error.location) {
            (ErrorVariant::ParsingError { .. }, InputLocation::Pos(at)) => {
                text[*at..].chars().next()
            }
            _ => None,
        };
        let found = found.map(|it| format!(", but found {it:?}")).unwrap_or_default();
        let error = error.renamed_rules(parser::rename_meta_rule);
        file.on_line(line).error(error.variant.message().into_owned() + &found)
    };
    let first =
        |errors: Vec<_>| errors.into_iter().next().map_or(file.error("it is invalid"), problem);
    let pairs = parser::parse(Meta::grammar_rules, text).map_err(problem)?;
    let written = written_rules(&pairs, file)?;
    pest_meta::validator::validate_pairs(pairs.clone()).map_err(first)?;
    let syntax = parser::consume_rules(pairs).map_err(first)?;

    let mut builder = Builder { built_in: Vec::new(), pushed: Expr::EMPTY, lookaheads: Vec::new() };
    let mut rules = Vec::new();
    for (rule, (place, lookahead_lines)) in syntax.iter().zip(written) {
        let mut notes = Vec::new();
        builder.lookaheads = lookahead_lines.into_iter().rev().collect();
        let body = builder.expr(&rule.expr, &syntax, &place, &mut notes);
        let spacing = match rule.ty {
            _ if SKIPPED.contains(&&*rule.name) => Spacing::Tight,
            RuleType::Atomic | RuleType::CompoundAtomic => Spacing::Tight,
            RuleType::NonAtomic => Spacing::Spaced,
            RuleType::Normal | RuleType::Silent => Spacing::Inherited,
        };
        rules.push(Definition { spacing, notes, ..Definition::new(&rule.name, place, body) });
    }
    fold_lookaheads(&mut rules, &builder.built_in);
    let is_skipped = |it: &&Definition| SKIPPED.contains(&&*it.name);
    let skipped = rules.iter().filter(is_skipped);
    let skipped = skipped.map(|it| Expr::Name(it.name.clone(), it.place.clone())).collect_vec();
    let skipped = (!skipped.is_empty()).then(|| Expr::choice(skipped));
    let starts = rules.iter().positions(|it| !is_skipped(&it)).collect();
    rules.append(&mut builder.built_in);
    let tokenising = Tokenising::Pest(pest_meta::optimizer::optimize(syntax), skipped);
    Ok(Definitions { starts, ..Definitions::new(rules, tokenising) })
}

/// The place of each rule, and the lines of its lookaheads. pest's syntax tree has neither.
fn written_rules(pairs: &Pairs<'_, Meta>, file: &Place) -> Result<Vec<(Place, Vec<usize>)>, Error> {
    let is_rule = |it: &Pair<'_, Meta>| {
        it.clone().into_inner().next().is_some_and(|it| it.as_rule() == Meta::identifier)
    };
    let rules = pairs.clone().filter(is_rule).map(|rule| {
        let place = file.on_line(rule.line_col().0);
        if terms(rule.clone(), 0).ok_or_else(|| too_deep(&place))? > MOST_TERMS {
            let problem = format!("a rule may have {MOST_TERMS} terms at most, with its repeats");
            return Err(place.error(problem));
        }
        let signs = [Meta::positive_predicate_operator, Meta::negative_predicate_operator];
        let lookaheads = rule.into_inner().flatten().filter(|it| signs.contains(&it.as_rule()));
        Ok((place, lookaheads.map(|it| it.line_col().0).collect()))
    });
    rules.collect()
}

/// `None` if it nests too deeply.
fn terms(pair: Pair<'_, Meta>, depth: usize) -> Option<u64> {
    let (mut size, mut times) = (u64::from(pair.as_rule() == Meta::term), 1u64);
    let depth = Some(depth + size as usize).filter(|&it| it <= DEEPEST_GROUP)?;
    for inner in pair.into_inner() {
        match inner.as_rule() {
            // `a+` is written out as `a ~ a*`.
            Meta::repeat_once_operator => times = times.saturating_mul(2),
            Meta::repeat_exact | Meta::repeat_min | Meta::repeat_max | Meta::repeat_min_max => {
                let counts = inner.into_inner().filter(|it| it.as_rule() == Meta::number);
                let most = counts.map(|it| it.as_str().parse().unwrap_or(u64::MAX)).max();
                times = times.saturating_mul(most.unwrap_or(0).saturating_add(1));
            }
            Meta::optional_operator
            | Meta::repeat_operator
            | Meta::positive_predicate_operator
            | Meta::negative_predicate_operator => size = size.saturating_add(1),
            _ => size = size.saturating_add(terms(inner, depth)?),
        }
    }
    Some(size.saturating_mul(times))
}

struct Builder {
    built_in: Vec<Definition>,
    /// What the latest `PUSH` matches.
    pushed: Expr,
    /// The lines of the rule's lookaheads that are still to come, the next one last.
    lookaheads: Vec<usize>,
}

impl Builder {
    fn expr(
        &mut self,
        expr: &ast::Expr,
        rules: &[ast::Rule],
        place: &Place,
        notes: &mut Vec<Note>,
    ) -> Expr {
        let mut part = |it: &ast::Expr| self.expr(it, rules, place, notes);
        match expr {
            ast::Expr::Str(text) => Expr::text(text),
            ast::Expr::Insens(text) => Expr::Text { text: text.clone(), is_any_case: true },
            ast::Expr::Range(first, last) => {
                let ends = first.chars().next().zip(last.chars().next());
                Expr::Class(CharSet::of(ends.filter(|(first, last)| first <= last)))
            }
            ast::Expr::Seq(..) => Expr::sequence(operands(expr).into_iter().map(part).collect()),
            ast::Expr::Choice(..) => Expr::choice(operands(expr).into_iter().map(part).collect()),
            ast::Expr::Opt(item) => part(item).with_suffix('?'),
            ast::Expr::Rep(item) => part(item).with_suffix('*'),
            ast::Expr::RepOnce(item) => part(item).with_suffix('+'),
            ast::Expr::RepExact(item, count) => part(item).repeated(*count, Some(*count)),
            ast::Expr::RepMin(item, min) => part(item).repeated(*min, None),
            ast::Expr::RepMax(item, max) => part(item).repeated(0, Some(*max)),
            ast::Expr::RepMinMax(item, min, max) => part(item).repeated(*min.min(max), Some(*max)),
            ast::Expr::Push(item) => {
                let pushed = part(item);
                // A copy of a copy would double with each `PUSH(POP ~ POP)`.
                self.pushed = if pushed.all().count() < 64 { pushed.clone() } else { Expr::EMPTY };
                pushed
            }
            ast::Expr::PosPred(item) | ast::Expr::NegPred(item) => {
                let place = self.lookaheads.pop().map_or(place.clone(), |it| place.on_line(it));
                let excluded = self.expr(item, rules, &place, &mut Vec::new());
                let is_negative = matches!(expr, ast::Expr::NegPred(_));
                lookahead(if is_negative { excluded } else { Expr::Unknown }, place)
            }
            ast::Expr::Ident(name) if rules.iter().any(|it| it.name == *name) => {
                Expr::Name(name.clone(), place.clone())
            }
            ast::Expr::Ident(name) => self.built_in(name, place, notes),
            _ => self.built_in("PEEK", place, notes),
        }
    }

    fn built_in(&mut self, name: &str, place: &Place, notes: &mut Vec<Note>) -> Expr {
        let class = |ends: &str| Expr::Class(CharSet::of(ends.chars().tuples()));
        let body = match name {
            "SOI" | "DROP" => return Expr::EMPTY,
            "EOI" => return Expr::End,
            "ANY" => return Expr::Class(CharSet::any()),
            "PEEK" | "PEEK_ALL" | "POP" | "POP_ALL" => {
                notes.push(
                    place.note("the stack is not followed; strings that it rules out are dropped"),
                );
                return self.pushed.clone();
            }
            _ if self.built_in.iter().any(|it| it.name == name) => None,
            "NEWLINE" => Some(Expr::Choice(["\n", "\r\n", "\r"].map(Expr::text).into())),
            "ASCII" => Some(class("\0\x7f")),
            "ASCII_DIGIT" => Some(class("09")),
            "ASCII_NONZERO_DIGIT" => Some(class("19")),
            "ASCII_BIN_DIGIT" => Some(class("01")),
            "ASCII_OCT_DIGIT" => Some(class("07")),
            "ASCII_HEX_DIGIT" => Some(class("09afAF")),
            "ASCII_ALPHA_LOWER" => Some(class("az")),
            "ASCII_ALPHA_UPPER" => Some(class("AZ")),
            "ASCII_ALPHA" => Some(class("azAZ")),
            "ASCII_ALPHANUMERIC" => Some(class("azAZ09")),
            _ => Some(::pest::unicode::by_name(name).map_or(Expr::Unknown, |has| {
                let singles = ('\0'..=char::MAX).filter(|&c| has(c)).map(|c| (c, c));
                Expr::Class(CharSet::of(singles.coalesce(|a, b| {
                    if a.1 as u32 + 1 == b.0 as u32 { Ok((a.0, b.1)) } else { Err((a, b)) }
                })))
            })),
        };
        self.built_in.extend(body.map(|it| Definition::new(name, place.on_line(0), it)));
        Expr::Name(name.to_owned(), place.clone())
    }
}

/// The parts of a chain of `~`, or of `|`.
fn operands(mut chain: &ast::Expr) -> Vec<&ast::Expr> {
    let (kind, mut parts) = (std::mem::discriminant(chain), Vec::new());
    while let ast::Expr::Seq(left, right) | ast::Expr::Choice(left, right) = chain
        && std::mem::discriminant(chain) == kind
    {
        parts.push(&**right);
        chain = left;
    }
    parts.into_iter().chain([chain]).rev().collect()
}

/// Stands for a lookahead until [`fold_lookaheads`] takes it out. No rule has the empty name.
fn lookahead(excluded: Expr, place: Place) -> Expr {
    Expr::Name(String::new(), place).except(excluded)
}

/// What a lookahead excludes, and its place.
fn as_lookahead(expr: &Expr) -> Option<(&Expr, &Place)> {
    match expr {
        Expr::Except(mark, excluded) if let Expr::Name(_, place) = &**mark => {
            Some((excluded, place))
        }
        _ => None,
    }
}

/// Makes a smaller class of `!"x" ~ ANY`, and notes each other lookahead. All are taken out.
fn fold_lookaheads(rules: &mut [Definition], built_in: &[Definition]) {
    let bodies = rules.iter().chain(built_in).map(|it| (it.name.clone(), it.body.clone()));
    let bodies: FxHashMap<_, _> = bodies.collect();
    for rule in rules {
        fold(&mut rule.body, &bodies, &mut rule.notes);
    }
}

fn fold(expr: &mut Expr, bodies: &FxHashMap<String, Expr>, notes: &mut Vec<Note>) {
    let set_of = |it: &Expr| it.as_set(&|name| bodies.get(name));
    let mut unfolded = Vec::new();
    expr.rewrite(&mut |part| {
        let items = match part {
            Expr::Sequence(items) => &items[..],
            _ => std::slice::from_ref(as_lookahead(part).and(Some(part))?),
        };
        let mut kept = Vec::<Expr>::new();
        for item in items.iter().rev() {
            let Some((excluded, place)) = as_lookahead(item) else {
                kept.extend([item.clone()]);
                kept.last_mut().into_iter().for_each(|it| fold(it, bodies, notes));
                continue;
            };
            let options = match excluded {
                Expr::Choice(options) => &options[..],
                _ => std::slice::from_ref(excluded),
            };
            let sets = options.iter().filter_map(set_of).collect_vec();
            let next = kept.last().and_then(set_of).filter(|_| !sets.is_empty());
            if next.is_none() || sets.len() < options.len() {
                unfolded.push(place.clone());
            }
            if let Some((set, last)) = next.zip(kept.last_mut()) {
                *last = Expr::Class(sets.iter().fold(set, CharSet::without));
            }
        }
        Some(Expr::sequence(kept.into_iter().rev().collect()))
    });
    let text = "a lookahead is not followed; strings that it rules out are dropped";
    notes.extend(unfolded.iter().map(|it| it.note(text)));
}
