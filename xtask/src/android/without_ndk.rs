//! Linking with no NDK: rust-lld, against generated stubs of Android's libraries.
//!
//! The stubs hold only the names in `api26.txt`, so a call to anything newer fails to link here
//! instead of failing to load on a phone.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use object::write::{Object, StandardSection, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, SymbolFlags, SymbolKind, SymbolScope};
use xshell::{Shell, cmd};

use crate::toolchain::Toolchain;

const API_26: &str = include_str!("api26.txt");

/// The standard library refers to the unwinder, which libc has only from API 30. Panics abort, so
/// nothing unwinds, and a backtrace only needs to be told that the stack has ended.
const UNWINDER: [&str; 14] = [
    "_Unwind_Backtrace",
    "_Unwind_DeleteException",
    "_Unwind_FindEnclosingFunction",
    "_Unwind_GetCFA",
    "_Unwind_GetDataRelBase",
    "_Unwind_GetIP",
    "_Unwind_GetIPInfo",
    "_Unwind_GetLanguageSpecificData",
    "_Unwind_GetRegionStart",
    "_Unwind_GetTextRelBase",
    "_Unwind_RaiseException",
    "_Unwind_Resume",
    "_Unwind_SetGR",
    "_Unwind_SetIP",
];

/// Each library, and its names.
fn libraries() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    API_26
        .split("\n[")
        .skip(1)
        .filter_map(|section| section.split_once(']'))
        .map(|(library, names)| (library, names.split_whitespace().collect()))
}

pub fn exports() -> BTreeSet<String> {
    libraries().flat_map(|(_, names)| names).map(String::from).collect()
}

/// Makes the stubs, and returns the arguments that have rustc link against them.
pub fn linker_arguments(shell: &Shell, toolchain: &Toolchain, work: &Path) -> Result<Vec<String>> {
    // Cargo links again only when an argument changes, so the folder is named for its contents.
    let mut contents = DefaultHasher::new();
    (API_26, UNWINDER, toolchain.target).hash(&mut contents);
    let (folder, lld) = (
        shell.create_dir(work.join(format!("stubs-{:x}", contents.finish())))?,
        toolchain.tool("rust-lld"),
    );

    for (library, names) in libraries() {
        let (object, stub) = (folder.join(format!("{library}.o")), folder.join(library));
        shell.write_file(&object, functions(toolchain.target, &names, SymbolScope::Dynamic)?)?;
        cmd!(shell, "{lld} -flavor gnu -shared -soname {library} -o {stub} {object}")
            .quiet()
            .run()?;
    }
    shell.write_file(folder.join("libunwind.a"), "!<arch>\n")?;
    shell.write_file(
        folder.join("unwinder.o"),
        functions(toolchain.target, &UNWINDER, SymbolScope::Linkage)?,
    )?;
    Ok(vec![
        format!("-Clinker={}", lld.display()),
        "-Clinker-flavor=ld.lld".into(),
        "-Clink-arg=--error-limit=0".into(),
        format!("-Clink-arg=-L{}", folder.display()),
        format!("-Clink-arg={}", folder.join("unwinder.o").display()),
    ])
}

/// An object file in which each name is a function that returns 5, the unwinder's "end of stack".
fn functions(target: &str, names: &[&str], scope: SymbolScope) -> Result<Vec<u8>> {
    let (architecture, code): (_, &[u8]) = match target.starts_with("aarch64") {
        true => (Architecture::Aarch64, &[0xa0, 0x00, 0x80, 0x52, 0xc0, 0x03, 0x5f, 0xd6]), // mov w0, #5; ret
        false => (Architecture::X86_64, &[0xb8, 5, 0, 0, 0, 0xc3]), // mov eax, 5; ret
    };
    let mut object = Object::new(BinaryFormat::Elf, architecture, Endianness::Little);
    let text = object.section_id(StandardSection::Text);
    let value = object.append_section_data(text, code, 4);
    for name in names {
        object.add_symbol(Symbol {
            name: name.as_bytes().into(),
            value,
            size: code.len() as u64,
            kind: SymbolKind::Text,
            scope,
            weak: false,
            section: SymbolSection::Section(text),
            flags: SymbolFlags::None,
        });
    }
    Ok(object.write()?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_stub_offers_what_came_after_api_26() {
        let exports = super::exports();
        assert!(
            exports.contains("malloc") && !exports.iter().any(|name| name.starts_with("_Unwind_"))
        );
        for newer in [
            "getrandom",
            "posix_spawn",
            "memfd_create",
            "statx",
            "AAudioStreamBuilder_setUsage",
            "ANativeWindow_setFrameRate",
        ] {
            assert!(!exports.contains(newer), "{newer}");
        }
    }
}
