//! The values that a name without a declaration may stand for, and how likely each is.

use std::cmp::Reverse;

use astgen_rust::syntax::{lex, words};
use itertools::Itertools;

pub(super) struct Value {
    pub(super) ty: &'static str,
    /// Two names get different ones, so that mixing them up shows.
    examples: &'static [&'static str],
    /// The names, methods and other words that tend to stand near such a value.
    signs: &'static str,
}

const fn value(ty: &'static str, examples: &'static [&'static str], signs: &'static str) -> Value {
    Value { ty, examples, signs }
}

/// Without a sign of any, they are tried in this order.
#[rustfmt::skip]
pub(super) const VALUES: &[Value] = &[
    value("i32", &["7", "3", "2"], "i32 abs signum"),
    value("u32", &["7", "3", "2"], "u32 checked_add checked_sub checked_mul count_ones pow radix"),
    value("bool", &["true", "false"], "bool cond condition flag true false then then_some if && || !"),
    value("Option<i32>", &["Some(7)", "Some(3)"], "Option Some None opt option is_some is_none unwrap unwrap_or unwrap_or_else map_or map_or_else and_then ok_or expect"),
    value("Vec<i32>", &["vec![3, 1, 2]", "vec![5, 4]"], "Vec vec v xs arr list slice items iter into_iter iter_mut len get push sort sort_by is_empty first last [ in"),
    value("&'static str", &["\"a b=c\"", "\"b\""], "str s text name msg input chars bytes split splitn trim starts_with ends_with find lines parse to_string to_owned as_bytes"),
    value("String", &["String::from(\"a b=c\")", "String::from(\"b\")"], "String string s buf push_str as_str insert_str"),
    value("Result<i32, String>", &["Ok(7)", "Ok(3)"], "Result Ok Err r res result ok err is_ok is_err map_err unwrap_err"),
    value("usize", &["2", "1", "3"], "usize len n i idx index size count start end"),
    value("f32", &["2.5", "1.5"], "f32 sqrt powi powf ln log exp floor is_nan"),
    value("f64", &["2.5", "1.5"], "f64 sqrt powi powf ln log exp floor is_nan"),
    value("std::vec::IntoIter<i32>", &["vec![3, 1, 2].into_iter()"], "iter iterator it next collect filter fold count nth skip take any all sum enumerate rev for_each"),
    value("char", &["'a'", "'7'"], "char c ch to_digit is_digit is_alphabetic to_ascii_lowercase"),
    value("&'static i32", &["&7", "&3"], "ref * clone"),
    value("u8", &["7", "3"], "u8 byte"),
    value("Option<String>", &["Some(String::from(\"a\"))"], "opt as_ref as_mut as_deref cloned"),
    value("std::vec::IntoIter<Option<i32>>", &["vec![Some(3), None, Some(2)].into_iter()"], "iter filter_map flat_map flatten"),
    value("std::vec::IntoIter<Result<i32, String>>", &["vec![Ok(3), Err(String::new())].into_iter()"], "iter next ok"),
    value("Vec<String>", &["vec![String::from(\"a\"), String::new()]"], "v vec cloned join concat is_empty"),
    value("Vec<Vec<i32>>", &["vec![vec![3, 1], vec![]]"], "flatten flat_map concat"),
    value("Option<Option<i32>>", &["Some(Some(7))"], "flatten"),
    value("Option<&'static i32>", &["Some(&7)"], "cloned copied"),
    value("Option<bool>", &["Some(true)"], ""),
    value("(i32, i32)", &["(7, 3)"], "tuple pair"),
    value("[i32; 3]", &["[3, 1, 2]"], "arr array ["),
    value("std::collections::HashMap<i32, i32>", &["[(7, 3)].into()"], "map m keys values contains_key entry insert"),
    value("std::collections::HashSet<i32>", &["[7].into()"], "set contains insert"),
    value("std::time::Duration", &["std::time::Duration::from_millis(1500)"], "duration dur as_secs subsec_nanos"),
    value("*const i32", &["&7"], "ptr p offset is_null cast transmute const"),
    value("Box<i32>", &["Box::new(7)"], "Box boxed"),
    value("std::rc::Rc<i32>", &["std::rc::Rc::new(7)"], "Rc rc"),
    value("Vec<u8>", &["vec![104, 105]"], "bytes buf write writeln from_utf8"),
];

impl Value {
    /// The value of the name at position `number`.
    pub(super) fn value(&self, number: usize) -> &'static str {
        self.examples[number % self.examples.len()]
    }

    pub(super) fn declaration(&self, name: &str, number: usize) -> String {
        let keywords = if name.starts_with(char::is_uppercase) { "const" } else { "let mut" };
        format!("{keywords} {name}: {} = {};\n", self.ty, self.value(number))
    }
}

/// The rows of [`VALUES`], the likeliest for `name` in `code` first.
pub(super) fn ranked(name: &str, code: &str) -> Vec<usize> {
    let tokens = lex(code).unwrap_or_default().into_iter().map(|it| it.text).collect_vec();
    let token = |at: usize, offset: isize| {
        at.checked_add_signed(offset).and_then(|it| tokens.get(it)).map_or("", String::as_str)
    };
    // A method that is called on it says most, then its name, then what stands beside it.
    let mut signs = name.split('_').map(|it| (it.to_owned(), 3)).collect_vec();
    for at in tokens.iter().positions(|it| it == name) {
        let after = if token(at, 1) == "(" && token(at, 2) == ")" { 3 } else { 1 };
        let is_alone = matches!(token(at, after), "{" | "&" | "|" | ")" | ";");
        signs.extend((token(at, after) == ".").then(|| (token(at, after + 1).to_owned(), 5)));
        signs.extend(
            [token(at, -1).to_owned(), [token(at, -2), token(at, -1)].concat()]
                .map(|it| (it, 3 * usize::from(is_alone))),
        );
        signs.extend(
            [token(at, after).to_owned(), [token(at, after), token(at, after + 1)].concat()]
                .map(|it| (it, 2)),
        );
    }
    signs.extend(
        words(code)
            .filter(|it| it.len() > 1 && !["if", "in"].contains(it))
            .unique()
            .map(|it| (it.to_owned(), 1)),
    );
    let score = |row: &usize| {
        let has = |sign: &str| !sign.is_empty() && VALUES[*row].signs.split(' ').contains(&sign);
        Reverse(signs.iter().unique().filter(|it| has(&it.0)).map(|it| it.1).sum::<usize>())
    };
    (0..VALUES.len()).sorted_by_key(score).collect()
}

/// A value of the type that is written as `ty`, for the parameter at position `number`.
pub(super) fn of_type(ty: &str, number: usize) -> Option<String> {
    let is_same =
        |it: &&Value| it.ty.replace("'static ", "").replace(' ', "") == ty.replace(' ', "");
    Some(match VALUES.iter().find(is_same) {
        Some(value) => value.value(number).to_owned(),
        None if let Some(inner) = ty.strip_prefix("&mut ") => {
            format!("&mut {}", of_type(inner, number)?)
        }
        None if let Some(inner) = ty.strip_prefix('&') => format!("&{}", of_type(inner, number)?),
        None if let Some(inner) = ty.strip_prefix("Option<") => {
            format!("Some({})", of_type(inner.strip_suffix('>')?, number)?)
        }
        None if ty.starts_with(['i', 'u']) && ty.len() <= "usize".len() => {
            (7 - number % 5).to_string()
        }
        None if ty.starts_with('[') => "[]".to_owned(),
        None => "Default::default()".to_owned(),
    })
}
