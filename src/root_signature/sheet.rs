//! The "Root signature" tab.

use super::schema::{Form, Key, STATIC_SAMPLER};
use super::{BUDGET, Record, RootSignature};
use crate::model::{Body, Cell, Fact, Section, Sheet, Span, Table};

impl Record {
    /// Empty if the record has no such field.
    fn cell(&self, key: Key) -> Cell {
        let field = &self[key];
        let form = key.attribute().form;
        Cell::of(field, |&value| {
            if field.span.is_empty() { String::new() } else { form.brief(value).into() }
        })
    }

    fn register_cell(&self) -> Cell {
        let text = self.clause.class.map(|_| self.registers()).unwrap_or_default();
        Cell { text, span: self[Key::Register].span }
    }

    fn type_cell(&self) -> Cell {
        Cell { text: self.clause.name.to_owned(), span: self.code.span }
    }
}

impl RootSignature {
    pub fn sheet(&self) -> Sheet {
        let tables = [
            ("Parameters", self.parameter_table()),
            ("Descriptor ranges", self.range_table()),
            ("Static samplers", self.sampler_table()),
        ];
        let tables = tables.into_iter().filter(|(_, table)| !table.rows.is_empty());
        let mut sections = vec![Section::new("Root signature", Body::Facts(self.facts()))];
        sections.extend(tables.map(|(title, table)| Section::new(title, Body::Table(table))));
        sections.push(Section::new("HLSL", Body::Text(self.cells())));
        Sheet { title: "Root signature".to_owned(), sections }
    }

    fn facts(&self) -> Vec<Fact> {
        let limit = if self.is_local() { String::new() } else { format!(" of {BUDGET}") };
        let flags = Form::names(Key::RootFlags.attribute().form).into_iter();
        let flags = flags.filter(|(bit, _)| self.flags.value & bit != 0);
        [
            Fact::new("Version", self.version.value.name(), self.version.span),
            Fact::new("Cost", format!("{}{limit} DWORDs", self.cost()), Span::default()),
        ]
        .into_iter()
        .chain(flags.map(|(_, name)| Fact::new("Flag", name, self.flags.span)))
        .collect()
    }

    fn parameter_table(&self) -> Table {
        let rows = self.parameters.iter().enumerate().map(|(index, it)| {
            let cost = Cell { text: it.cost().to_string(), span: it[Key::Constants].span };
            let [visibility, flags] =
                [Key::Visibility, Key::DescriptorFlags].map(|key| it.cell(key));
            (
                it.span,
                [Cell::text(index), it.type_cell(), it.register_cell(), visibility, cost, flags],
            )
        });
        Table::new(["Index", "Type", "Register", "Visibility", "DWORDs", "Flags"], rows)
    }

    fn range_table(&self) -> Table {
        let rows = self.parameters.iter().enumerate().flat_map(|(index, parameter)| {
            parameter.ranges.iter().map(move |it| {
                let [count, offset, flags] =
                    [Key::Count, Key::Offset, Key::RangeFlags].map(|key| it.cell(key));
                (
                    it.span,
                    [Cell::text(index), it.type_cell(), it.register_cell(), count, offset, flags],
                )
            })
        });
        Table::new(["Parameter", "Type", "Registers", "Count", "Offset", "Flags"], rows)
    }

    fn sampler_table(&self) -> Table {
        let row = |sampler: &Record| {
            let is_shown = |key: &&Key| match key {
                Key::Register | Key::Space | Key::Visibility | Key::Filter => false,
                _ => sampler[**key].value != key.attribute().default,
            };
            let setting =
                |&key: &Key| format!("{}={}", key.attribute().name, sampler.cell(key).text);
            let others = Vec::from_iter(STATIC_SAMPLER.stored.iter().filter(is_shown).map(setting));
            let [visibility, filter] = [Key::Visibility, Key::Filter].map(|key| sampler.cell(key));
            (
                sampler.span,
                [sampler.register_cell(), visibility, filter, Cell::text(others.join(", "))],
            )
        };
        Table::new(
            ["Register", "Visibility", "Filter", "Other than the default"],
            self.samplers.iter().map(row),
        )
    }
}
