//! Writes the JavaScript glue of a WebAssembly module into a folder.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = <[_; 3]>::try_from(Vec::from_iter(std::env::args_os())).or(Err("give MODULE FOLDER"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true);
    Ok(bindgen.generate(folder)?)
}
