//! The sound effects and music: composed here, and baked to Ogg Vorbis.

mod effects;
mod music;
mod synth;

use anyhow::Result;
use synth::RATE;
use xshell::{Shell, cmd};

pub fn bake() -> Result<()> {
    let shell = Shell::new()?;
    let tracks: Vec<_> = effects::all()
        .into_iter()
        .chain([("music", music::tune()), ("circuit", music::circuit())])
        .collect();
    for (name, track) in &tracks {
        let (path, rate) = (format!("assets/sounds/{name}.ogg"), RATE.to_string());
        // A fixed serial number makes the file the same each time.
        let encode = cmd!(
            shell,
            "oggenc --quiet --raw --raw-chan 1 --raw-rate {rate} --quality 4 --serial 1 --output {path} -"
        );
        encode.stdin(track.pcm()).quiet().run()?;
    }
    println!("assets/sounds: {} baked", tracks.len());
    Ok(())
}
