//! The sound effects and music: composed here, and baked to Ogg Vorbis.

mod effects;
mod music;
mod synth;

use std::f64::consts::TAU;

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
        encode(&shell, &format!("assets/sounds/{name}.ogg"), track.pcm())?;
    }
    // The conformance kit's tones: a second of sine, at a tenth of full scale.
    for (name, hertz) in [("low", 300.0), ("high", 1000.0)] {
        let sample =
            |at: u32| (3276.7 * (f64::from(at) * hertz * TAU / f64::from(RATE)).sin()) as i16;
        let pcm = (0..RATE).flat_map(|at| sample(at).to_le_bytes()).collect();
        encode(&shell, &format!("crates/engine/conformance/tones/{name}.ogg"), pcm)?;
    }
    println!("assets/sounds: {} baked", tracks.len());
    Ok(())
}

fn encode(shell: &Shell, path: &str, pcm: Vec<u8>) -> Result<()> {
    let rate = RATE.to_string();
    // A fixed serial number makes the file the same each time.
    let encode = cmd!(
        shell,
        "oggenc --quiet --raw --raw-chan 1 --raw-rate {rate} --quality 4 --serial 1 --output {path} -"
    );
    Ok(encode.stdin(pcm).quiet().run()?)
}
