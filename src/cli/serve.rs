//! `cssttt serve`

use std::collections::BTreeMap;

use super::args::Serve;
use super::build::Site;
use super::{progress, report, say};
use crate::encode::Logic;
use crate::page::Format;
use crate::site::Preview;
use crate::spec::{Problem, Spec};

pub fn run(args: &Serve) -> Result<(), Problem> {
    // A wrong name is a mistake in the command, and no edit will mend it.
    crate::spec::locate(args.game.source.as_deref())?;
    let preview = Preview::bind(args.port)?;
    // Solving is the slow part, and depends only on the rules and the settings, so a change of look skips it.
    let mut solved: BTreeMap<String, (String, Logic)> = BTreeMap::new();
    let mut compile = move |spec: &Spec| {
        let key = format!("{:?}", (&spec.game, &spec.play, spec.encoding));
        if let Some((_, logic)) = solved.get(&spec.name).filter(|(known, _)| *known == key) {
            return Ok(logic.clone());
        }
        let logic = progress::compile(spec, &args.game, false)?;
        solved.insert(spec.name.clone(), (key, logic.clone()));
        Ok(logic)
    };
    say(&format!("Serving at http://127.0.0.1:{}/ (reload to see an edit; Ctrl+C stops)", preview.port()))?;
    preview.run(|| {
        let site = args.game.load().and_then(|games| Site::new(games, &mut compile, |_| Format::default()));
        site.map(|site| site.files).inspect_err(report)
    });
    Ok(())
}
