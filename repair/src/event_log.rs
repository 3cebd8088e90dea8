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
    /// A failed comparison of two values, which are known only from the message of its panic.
    pub(crate) fn failed(site: usize, values: [Value; 2]) -> Event {
        let operand = |it| Operand { type_name: String::new(), value: Some(it), display: None };
        Event {
            site,
            passed: false,
            operands: values.map(operand).into_iter().enumerate().collect(),
        }
    }

    /// What was seen of each operand.
    pub(crate) fn values(&self) -> Vec<Option<Value>> {
        let seen =
            |it: &Operand| it.value.clone().or_else(|| it.display.as_deref().map(Value::parse));
        self.operands.iter().map(|(_, it)| seen(it)).collect()
    }

    pub(crate) fn operand(&self, slot: usize) -> Option<&Operand> {
        self.operands.iter().rfind(|(it, _)| *it == slot).map(|(_, operand)| operand)
    }
}

/// Each test's events, in order. A test is run again if another takes its program down, and then
/// only its last run counts.
pub(crate) fn read(log: &str) -> HashMap<String, Vec<Event>> {
    let events = log.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        let (process, test, site, passed) = fields.next_tuple()?;
        let operands = fields.tuples().filter_map(|(slot, type_name, debug, display)| {
            let value = text(debug).map(|it| Value::parse(&it));
            Some((
                slot.parse().ok()?,
                Operand { type_name: type_name.to_owned(), value, display: text(display) },
            ))
        });
        let (site, passed) = (site.parse().ok()?, passed.parse().ok()?);
        Some((test.to_owned(), (process, Event { site, passed, operands: operands.collect() })))
    });
    let last_run = |all: Vec<(&str, Event)>| {
        let last = all.last().map(|(process, _)| *process);
        all.into_iter().filter(|(it, _)| Some(*it) == last).map(|(_, event)| event).collect()
    };
    events.into_group_map().into_iter().map(|(test, all)| (test, last_run(all))).collect()
}

fn text(field: &str) -> Option<String> {
    Some(crate::value::unescape(field.strip_prefix('=')?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_last_run_of_a_test_counts() {
        let events = super::read("7\ta\t0\tfalse\n7\tb\t1\ttrue\n8\ta\t0\tfalse\n8\ta\t2\ttrue\n");
        let sites = |test: &str| events[test].iter().map(|it| it.site).collect::<Vec<_>>();
        assert_eq!((sites("a"), sites("b")), (vec![0, 2], vec![1]));
    }
}
