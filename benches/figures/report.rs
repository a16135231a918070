//! Tables, and the list of targets.

use itertools::Itertools;

/// Prints a heading and a table's header. Every column but the first is a number.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.iter().join(" | "));
}

pub fn grouped(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}

pub fn median(samples: &[f64]) -> f64 {
    samples.iter().copied().sorted_by(f64::total_cmp).nth(samples.len() / 2).expect("something was measured")
}

const MISSED: &str = "MISSED";

#[derive(Default)]
pub struct Targets(Vec<[String; 4]>);

impl Targets {
    pub fn at_most(&mut self, what: &str, measured: f64, limit: f64) {
        self.add(what, measured, format!("≤ {limit}"), measured <= limit);
    }

    pub fn at_least(&mut self, what: &str, measured: f64, limit: f64) {
        self.add(what, measured, format!("≥ {limit}"), measured >= limit);
    }

    fn add(&mut self, what: &str, measured: f64, target: String, met: bool) {
        let measured = format!("{measured:.2}").trim_end_matches('0').trim_end_matches('.').into();
        self.0.push([what.into(), target, measured, if met { "met" } else { MISSED }.into()]);
    }

    pub fn any_is_missed(&self) -> bool {
        self.0.iter().any(|[.., verdict]| verdict == MISSED)
    }

    pub fn print(&self) {
        table("Targets", &["Target", "Limit", "Measured", ""]);
        self.0.iter().for_each(|cells| row(cells));
    }
}
