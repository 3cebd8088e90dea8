//! ANTLR 4: a combined grammar, or a parser with the lexer and the imports that lie beside it.
//!
//! ```text
//! pair : NAME '=' value ;
//! NAME : [a-z]+ ;
//! WS   : [ \t]+ -> skip ;
//! ```

mod parse;
mod tokens;

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Loader;
use crate::{
    definition::{Definitions, Expr, Spacing, Tokenising},
    error::{Error, Note, Place},
};
use parse::{GrammarFile, WrittenRule, is_token_name, parse};
use tokens::Vocabulary;

const MOST_FILES: usize = 64;
/// Each `.` and `~` in a parser rule is written out as a choice of tokens. This bounds their sum.
const MOST_WILDCARD_TOKENS: usize = 200_000;

pub(super) fn read(
    text: &str,
    file: &Place,
    loader: &mut Loader<'_>,
) -> Result<Definitions, Error> {
    let files = all_files(text, file, loader)?;
    let is_any_case = files.iter().any(|it| it.is_any_case);
    let (mut rules, mut notes) = (Vec::new(), Vec::new());
    for mut file in files {
        rules.append(&mut file.rules);
        notes.append(&mut file.notes);
    }
    // A grammar's own rule overrides an imported one.
    let mut rules = rules.into_iter().unique_by(|it| it.definition.name.clone()).collect_vec();
    for rule in rules.iter_mut().filter(|it| is_token_name(&it.definition.name)) {
        rule.definition.spacing = Spacing::Tight;
        if rule.is_any_case.unwrap_or(is_any_case) {
            rule.definition.body.rewrite(&mut in_any_case);
        }
    }
    let vocabulary = Vocabulary::of(&rules, is_any_case)?;
    let tokens = vocabulary.tokens();
    let mut resolver = Resolver { vocabulary: &vocabulary, tokens, wildcard_tokens: 0 };
    let starts = rules.iter().positions(|it| !is_token_name(&it.definition.name)).collect_vec();
    for &at in &starts {
        let WrittenRule { definition, .. } = &mut rules[at];
        definition.body.rewrite(&mut |it| resolver.resolve(it, &mut definition.notes));
        if resolver.wildcard_tokens > MOST_WILDCARD_TOKENS {
            return Err(definition.place.error("the grammar has too many uses of `.` and `~`"));
        }
    }
    let rules = rules.into_iter().map(|it| it.definition).collect();
    Ok(Definitions { rules, starts, tokenising: Tokenising::Lexer(vocabulary.lexer), notes })
}

/// The file that was given, then those that it needs. A lexer brings the parser of its name.
fn all_files(text: &str, file: &Place, loader: &mut Loader<'_>) -> Result<Vec<GrammarFile>, Error> {
    let own = Path::new(&*file.file).file_stem().unwrap_or_default().to_string_lossy();
    let (mut files, mut seen) = (vec![parse(text, file)?], FxHashSet::from_iter([own.to_string()]));
    if let Some(language) = own.strip_suffix("Lexer").filter(|_| files[0].is_lexer)
        && let Ok((text, place)) = loader.beside(file, &format!("{language}Parser.g4"))
    {
        seen.insert(format!("{language}Parser"));
        files.insert(0, parse(&text, &place)?);
    }
    let mut done = 0;
    while let Some(next) = files.get(done) {
        for (name, place) in next.needs.clone() {
            if files.len() == MOST_FILES {
                return Err(place.error(format!("a grammar may have {MOST_FILES} files at most")));
            }
            if seen.insert(name.clone()) {
                let lacking = |why| place.error(format!("it needs `{name}.g4` beside it: {why}"));
                let (text, file) = loader.beside(file, &format!("{name}.g4")).map_err(lacking)?;
                files.push(parse(&text, &file)?);
            }
        }
        done += 1;
    }
    Ok(files)
}

fn in_any_case(expr: &Expr) -> Option<Expr> {
    match expr {
        Expr::Text { text, .. } => Some(Expr::Text { text: text.clone(), is_any_case: true }),
        Expr::Class(set) => Some(Expr::Class(set.clone().in_any_case())),
        _ => None,
    }
}

/// Puts tokens in the place of the names, strings and wildcards of parser rules.
struct Resolver<'v> {
    vocabulary: &'v Vocabulary,
    tokens: Vec<Option<Expr>>,
    wildcard_tokens: usize,
}

impl Resolver<'_> {
    fn resolve(&mut self, expr: &Expr, notes: &mut Vec<Note>) -> Option<Expr> {
        let token = self.vocabulary.kind_of(expr).and_then(|it| self.tokens[it].clone());
        match expr {
            Expr::Name(name, place) if is_token_name(name) => Some(token.unwrap_or_else(|| {
                notes.push(
                    place.note(format!("no lexer rule hands on `{name}`, so it is left out")),
                );
                Expr::Unknown
            })),
            Expr::Text { .. } => Some(token.unwrap_or(Expr::Unknown)),
            Expr::Class(_) => Some(self.any_but(&Expr::EMPTY)),
            Expr::Except(_, excluded) => Some(self.any_but(excluded)),
            _ => None,
        }
    }

    fn any_but(&mut self, excluded: &Expr) -> Expr {
        self.wildcard_tokens += self.tokens.len();
        let excluded = excluded.all().filter_map(|it| self.vocabulary.kind_of(it)).collect_vec();
        let tokens = self.tokens.iter().enumerate().filter(|(kind, _)| !excluded.contains(kind));
        let tokens = tokens.take_while(|_| self.wildcard_tokens <= MOST_WILDCARD_TOKENS);
        Expr::choice(tokens.filter_map(|(_, it)| it.clone()).collect())
    }
}
