//! Reads what the recorder wrote.

use std::collections::HashMap;

use itertools::Itertools;

use crate::value::Value;

/// A site was reached.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Event {
    pub(crate) site: usize,
    pub(crate) passed: bool,
    operands: Vec<(usize, Operand)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Operand {
    pub(crate) type_name: String,
    /// From its `Debug` text.
    pub(crate) value: Option<Value>,
    pub(crate) display: Option<String>,
}

impl Event {
    pub(crate) fn operand(&self, slot: usize) -> Option<&Operand> {
        self.operands.iter().rfind(|(it, _)| *it == slot).map(|(_, operand)| operand)
    }
}

/// Each test's events, in order.
pub(crate) fn read(log: &str) -> HashMap<String, Vec<Event>> {
    let events = log.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        let (test, site, passed) = fields.next_tuple()?;
        let operands = fields.tuples().filter_map(|(slot, type_name, debug, display)| {
            let value = text(debug).map(|it| Value::parse(&it));
            Some((
                slot.parse().ok()?,
                Operand { type_name: type_name.to_owned(), value, display: text(display) },
            ))
        });
        Some((
            test.to_owned(),
            Event {
                site: site.parse().ok()?,
                passed: passed.parse().ok()?,
                operands: operands.collect(),
            },
        ))
    });
    events.into_group_map()
}

fn text(field: &str) -> Option<String> {
    Some(crate::value::unescape(field.strip_prefix('=')?))
}
