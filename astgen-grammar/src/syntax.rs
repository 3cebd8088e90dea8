//! A grammar that is ready to generate strings and to recognise them.

use std::{fmt, fs, path::Path, sync::Arc};

use astgen_core::{BoxGen, Gen};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    definition::{Definitions, Expr},
    error::{Error, Note, Place},
    generate::{self, Coverage, Covering, Limits, Listing, MOST_PATHS, Paths, Samples},
    read::{self, Format, ReadFile},
    recognise::{Membership, Recogniser},
};

const LONGEST_PATH: usize = 16;

/// How to read a grammar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule that a whole text has to match. By default it is the one that reaches the most others.
    pub start: Option<String>,
    /// By default, the file's name and text decide.
    pub format: Option<Format>,
}

impl ReadOptions {
    /// Sets the start.
    pub fn with_start(self, start: impl Into<String>) -> Self {
        ReadOptions { start: Some(start.into()), ..self }
    }

    /// Sets the format.
    pub fn with_format(self, format: Format) -> Self {
        ReadOptions { format: Some(format), ..self }
    }
}

/// The language that a grammar describes. All the strings that it gives are in that language, and
/// clones share it.
///
/// ```
/// use astgen_grammar::{Coverage, Format, Limits, Membership, ReadOptions, Syntax};
///
/// let options = ReadOptions::default().with_format(Format::Abnf);
/// let list = Syntax::parse(r#"list = "[" [ DIGIT *("," DIGIT) ] "]""#, &options)?;
/// assert_eq!(list.membership("[1,2]"), Membership::Inside);
/// assert_eq!(list.membership("[1,]"), Membership::Outside);
/// assert_eq!(list.cover(Coverage::Paths(2))?.strings.len(), 1);
/// assert_eq!(list.samples(&Limits::default(), 7)?.take(100).count(), 100);
/// # Ok::<(), astgen_grammar::Error>(())
/// ```
#[derive(Clone)]
pub struct Syntax {
    pub(crate) recogniser: Arc<Recogniser>,
    file: Place,
    start: String,
    format: Format,
    notes: Arc<[Note]>,
}

impl Syntax {
    /// Reads the file at `path`, in UTF-8, and for ANTLR the files beside it that it needs.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Syntax, Error> {
        let mut read_file = |path: &Path| fs::read_to_string(path).map_err(|it| it.to_string());
        let path = path.as_ref();
        let text = read_file(path).map_err(|it| read::place_of(path).error(it))?;
        Syntax::of_file(path, &text, options, &mut read_file)
    }

    /// Reads a grammar that needs no other file. `options` have to name its format.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Syntax, Error> {
        let mut no_file = |_: &Path| Err("only `Syntax::read` reads other files".to_owned());
        Syntax::of_file(Path::new("the grammar"), text, options, &mut no_file)
    }

    /// `text` is that of the file at `path`.
    #[doc(hidden)]
    pub fn of_file(
        path: &Path,
        text: &str,
        options: &ReadOptions,
        read_file: ReadFile<'_>,
    ) -> Result<Syntax, Error> {
        let file = read::place_of(path);
        let format = options.format.or_else(|| Format::of_file(path, text)).ok_or_else(|| {
            file.error("its format is not known; name it, or use .g4, .abnf, .ebnf, .bnf, .pest or .ungram")
        })?;
        let definitions = read::read(text, format, &file, read_file)?;
        let start = match &options.start {
            Some(name) => named_start(&definitions, name, &file)?,
            None => likely_start(&definitions).ok_or_else(|| {
                file.error(match definitions.rules.iter().filter(|it| it.place.line > 0).count() {
                    0 => "it has no rule",
                    _ => "it has only tokens; give the parser's file, or name a token as the start",
                })
            })?,
        };
        let (mut recogniser, mut notes) = Recogniser::new(&definitions, start, &file, false)?;
        if !recogniser.graph.is_productive(recogniser.root) {
            (recogniser, notes) = Recogniser::new(&definitions, start, &file, true)?;
            check_productive(&recogniser, start, &notes, &file)?;
            notes.push(file.note(
                "no string can do without a predicate, so all are taken as true and some strings may be invalid",
            ));
        }
        recogniser.separators = generate::separators(&recogniser);
        let notes =
            notes.into_iter().chain(definitions.notes.iter().cloned()).sorted().dedup().collect();
        Ok(Syntax {
            recogniser: Arc::new(recogniser),
            start: start.to_owned(),
            format,
            file,
            notes,
        })
    }

    /// The name of the rule that a whole text has to match.
    pub fn start(&self) -> &str {
        &self.start
    }

    /// The notation that it was read in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What cannot be honoured in the rules that the start reaches.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether the start rule matches all of `text`.
    pub fn membership(&self, text: &str) -> Membership {
        self.recogniser.membership(text)
    }

    /// A few strings that have all that `coverage` asks for. They are built, not found by chance.
    pub fn cover(&self, coverage: Coverage) -> Result<Covering, Error> {
        Ok(generate::cover(&self.recogniser, &self.paths(coverage.length())?, coverage))
    }

    /// After each of `strings`, how much of `coverage` they have so far. A string counts with one of
    /// its derivations, so this falls short on an ambiguous grammar.
    pub fn measure<'s>(
        &'s self,
        coverage: Coverage,
        strings: impl IntoIterator<Item = impl AsRef<str>> + 's,
    ) -> Result<impl Iterator<Item = usize> + 's, Error> {
        let paths = self.paths(coverage.length())?;
        let goals = coverage.goals(&paths, &self.recogniser.graph);
        let mut missing: FxHashSet<_> = goals.iter().copied().collect();
        Ok(strings.into_iter().map(move |text| {
            let used = self.recogniser.parse(text.as_ref()).map(|it| paths.used_by(&it));
            used.iter().flatten().for_each(|it| _ = missing.remove(it));
            goals.len() - missing.len()
        }))
    }

    /// Different strings, in an order that `seed` decides, until no new one turns up.
    ///
    /// Each size within `limits` is equally likely, and so is each derivation of that size. The
    /// character of a class is drawn afterwards. By default, sizes go to 100 above the shortest string's.
    pub fn samples(
        &self,
        limits: &Limits,
        seed: u64,
    ) -> Result<impl Iterator<Item = String> + use<>, Error> {
        let samples = Samples::new(self.recogniser.clone(), limits, seed);
        Ok(samples.map_err(|it| self.file.error(it))?.map(|it| it.text))
    }

    /// A string for each derivation within `limits`, the smallest first. A large class gives only its
    /// boundaries. With no limits, it ends with the size at which there are 1,000.
    pub fn strings(&self, limits: &Limits) -> Result<BoxGen<String>, Error> {
        let listing = Listing::new(self.recogniser.clone(), limits);
        Ok(listing.map_err(|it| self.file.error(it))?.boxed())
    }

    pub(crate) fn paths(&self, k: usize) -> Result<Paths<'_>, Error> {
        if !(1..=LONGEST_PATH).contains(&k) {
            return Err(self.file.error(format!("a path has from 1 to {LONGEST_PATH} symbols")));
        }
        let too_many = || self.file.error(format!("it has over {MOST_PATHS} {k}-paths; lower k"));
        Paths::new(&self.recogniser.graph, self.recogniser.root, k).ok_or_else(too_many)
    }

    pub(crate) fn error(&self, problem: &str) -> Error {
        self.file.error(problem)
    }
}

impl fmt::Debug for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Syntax");
        fields.field("file", &self.file.file).field("start", &self.start).finish_non_exhaustive()
    }
}

fn named_start<'d>(
    definitions: &'d Definitions,
    name: &str,
    file: &Place,
) -> Result<&'d str, Error> {
    let names = || definitions.rules.iter().map(|it| &*it.name);
    let alike = names().filter(|it| it.eq_ignore_ascii_case(name)).exactly_one();
    names().find(|it| *it == name).or(alike.ok()).ok_or_else(|| {
        let distance = |it: &&str| strsim::levenshtein(&it.to_lowercase(), &name.to_lowercase());
        let hint = names().min_by_key(distance).map(|it| format!("\n  did you mean `{it}`?"));
        file.error(format!("it has no rule named `{name}`{}", hint.unwrap_or_default()))
    })
}

/// Of the first rule, the last, and those that no other uses, the one that reaches the most. One that asks for the
/// end of the input, or is named like a whole text, counts double.
fn likely_start(Definitions { rules, starts, .. }: &Definitions) -> Option<&str> {
    const WHOLE_TEXTS: [&str; 6] = ["file", "program", "document", "unit", "root", "script"];
    const MOST_CANDIDATES: usize = 200;
    let positions: FxHashMap<_, _> =
        rules.iter().enumerate().map(|(at, it)| (&*it.name, at)).collect();
    let uses = rules.iter().enumerate().map(|(own, rule)| {
        let used = rule.body.names().filter_map(|it| positions.get(it).copied());
        used.filter(|&it| it != own).unique().collect_vec()
    });
    let uses = uses.collect_vec();
    let used: FxHashSet<_> = uses.iter().flatten().collect();
    let score = |&start: &usize| {
        let (mut reached, mut pending) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(next) = pending.pop() {
            pending.extend(uses[next].iter().filter(|&&it| reached.insert(it)));
        }
        let name = rules[start].name.to_lowercase();
        let is_whole = rules[start].body.all().contains(&Expr::End)
            || WHOLE_TEXTS.iter().any(|it| name.ends_with(it));
        reached.len() * if is_whole { 2 } else { 1 }
    };
    let candidates = starts
        .iter()
        .copied()
        .filter(|it| [starts.first(), starts.last()].contains(&Some(it)) || !used.contains(it));
    let best = candidates.take(MOST_CANDIDATES).min_by_key(|it| std::cmp::Reverse(score(it)));
    best.map(|it| &*rules[it].name)
}

fn check_productive(
    recogniser: &Recogniser,
    start: &str,
    notes: &[Note],
    file: &Place,
) -> Result<(), Error> {
    const MOST_SHOWN: usize = 5;
    let graph = &recogniser.graph;
    if graph.is_productive(recogniser.root) {
        return Ok(());
    }
    let rule = graph.rules.iter().find(|it| it.name == start).map_or(file, |it| &it.place);
    let causes = notes.iter().sorted().take(MOST_SHOWN).map(|it| format!("\n  {it}")).join("");
    Err(rule.error(format!(
        "`{start}` has no string: each alternative recurses forever, or needs what is not given{causes}"
    )))
}
