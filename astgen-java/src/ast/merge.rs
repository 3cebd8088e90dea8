//! Joins the parts of a program. Declarations of one type in two parts become one declaration,
//! even if the earlier part has made it a member of another type.

use super::{Class, Fragment, Member, Unit, Word};

impl Fragment {
    /// Afterwards there is one unit for each package.
    pub(crate) fn merge(&mut self, other: Fragment) {
        self.main.extend(other.main);
        for unit in other.units {
            match self.units.iter_mut().find(|known| known.package == unit.package) {
                Some(known) => known.merge(unit),
                None => {
                    let mut merged = Unit::new(unit.package);
                    merged.merge(unit);
                    self.units.push(merged);
                }
            }
        }
    }
}

impl Unit {
    pub(crate) fn new(package: Word) -> Self {
        Unit { package, imports: Vec::new(), types: Vec::new() }
    }

    fn merge(&mut self, other: Unit) {
        add_missing(&mut self.imports, other.imports);
        for class in other.types {
            let top_level = self.types.iter().position(|known| known.name.text == class.name.text);
            let known = match top_level {
                Some(at) => self.types.get_mut(at),
                None => self.types.iter_mut().find_map(|outer| outer.nested(class.name.text)),
            };
            match known {
                Some(known) => known.merge(class),
                None => self.types.push(class),
            }
        }
    }
}

impl Class {
    /// The member type of that name, at any depth.
    fn nested(&mut self, name: Word) -> Option<&mut Class> {
        self.members.iter_mut().find_map(|member| match member {
            Member::Class(class) => {
                if class.name.text == name {
                    Some(class)
                } else {
                    class.nested(name)
                }
            }
            _ => None,
        })
    }

    /// `class` stands for any kind of type, so that a part can add members without knowing the kind.
    fn merge(&mut self, other: Class) {
        if self.keyword == "class" {
            self.keyword = other.keyword;
        }
        self.components = self.components.take().or(other.components);
        add_missing(&mut self.modifiers, other.modifiers);
        add_missing(&mut self.generics, other.generics);
        add_missing(&mut self.extends, other.extends);
        add_missing(&mut self.implements, other.implements);
        add_missing(&mut self.permits, other.permits);
        add_missing(&mut self.constants, other.constants);
        // Added fields go first, so that the initializers that are already there can use them.
        let added = other.members.into_iter().filter(|member| !self.members.contains(member));
        let (fields, rest): (Vec<_>, _) =
            added.partition(|member| matches!(member, Member::Field(_)));
        self.members.splice(..0, fields);
        self.members.extend(rest);
    }
}

fn add_missing<T: PartialEq>(known: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}
