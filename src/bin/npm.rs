//! The npm package's functions, whose types are in `xtask/npm/types.d.ts`. They stand outside the
//! library so that the page and its worker do not export them too.

use std::borrow::Cow;

use js_sys::{ArrayBuffer, Reflect, TypeError, Uint8Array};
use serde::{Deserialize, Serialize};
use shaderscope::model::{Children, Diagnostic, Diagnostics, Format, Interface, Verdict};
use shaderscope::{AssemblyOptions, Document, RootSignatureVersion, Rules, TargetEnv};
use wasm_bindgen::prelude::*;

type Answer = Result<JsValue, JsValue>;

fn main() {}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    target_env: Option<String>,
    root_signature_version: Option<String>,
    lossless: bool,
    into: Option<bytes::Bytes>,
}

#[wasm_bindgen]
pub fn inspect(shader: JsValue) -> Answer {
    #[derive(Serialize)]
    struct Inspection {
        format: Format,
        tree: Children,
        #[serde(flatten)]
        interface: Interface,
    }
    let shader = open(shader)?;
    let (format, tree, interface) = (shader.format(), shader.outline(), shader.interface());
    answer(Inspection { format, tree, interface }, shader.diagnostics())
}

#[wasm_bindgen]
pub fn disassemble(shader: JsValue, options: JsValue) -> Answer {
    #[derive(Serialize)]
    struct Disassembly {
        format: Format,
        listing: Option<String>,
    }
    let (shader, options) = (open(shader)?, Options::read(options)?);
    let listing = if options.lossless { shader.lossless_listing() } else { shader.listing() };
    let listing = listing.map(|listing| listing.to_text());
    answer(Disassembly { format: shader.format(), listing }, shader.diagnostics())
}

#[wasm_bindgen]
pub fn validate(shader: JsValue, options: JsValue) -> Answer {
    #[derive(Serialize)]
    struct Validation {
        format: Format,
        valid: bool,
        target_env: Option<String>,
        checked: Vec<Cow<'static, str>>,
        unchecked: Vec<Cow<'static, str>>,
    }
    let (shader, rules) = (open(shader)?, Rules::new(Options::read(options)?.target_env()?));
    let Verdict { diagnostics, environment: target_env, checked, unchecked } =
        shader.validate(&rules);
    let (format, valid) = (shader.format(), !diagnostics.has_errors());
    answer(Validation { format, valid, target_env, checked, unchecked }, &diagnostics)
}

#[wasm_bindgen]
pub fn assemble(text: JsValue, options: JsValue) -> Answer {
    let options = Options::read(options)?;
    let options = AssemblyOptions {
        target_env: options.target_env()?,
        root_signature_version: named(
            &options.root_signature_version,
            "root_signature_version",
            RootSignatureVersion::from_name,
        )?,
        into: options.into,
        ..AssemblyOptions::default()
    };
    let assembled = shaderscope::assemble(&bytes_of(text)?, &options);
    let bytes = (!assembled.diagnostics.has_errors()).then(|| Uint8Array::from(&*assembled.bytes));
    let answer = answer((), &assembled.diagnostics)?;
    Reflect::set(&answer, &"bytes".into(), &bytes.map_or(JsValue::NULL, Into::into))?;
    Ok(answer)
}

impl Options {
    fn read(options: JsValue) -> Result<Self, JsValue> {
        Ok(serde_wasm_bindgen::from_value::<Option<Self>>(options)?.unwrap_or_default())
    }

    fn target_env(&self) -> Result<Option<TargetEnv>, JsValue> {
        named(&self.target_env, "target_env", TargetEnv::from_name)
    }
}

fn named<T>(
    name: &Option<String>,
    key: &str,
    find: fn(&str) -> Option<T>,
) -> Result<Option<T>, JsValue> {
    let unknown = |name| TypeError::new(&format!("`{name}` is no {key}")).into();
    name.as_ref().map(|name| find(name).ok_or_else(|| unknown(name))).transpose()
}

fn bytes_of(input: JsValue) -> Result<Vec<u8>, JsValue> {
    if let Some(text) = input.as_string() {
        return Ok(text.into_bytes());
    }
    if !(input.is_instance_of::<Uint8Array>() || input.is_instance_of::<ArrayBuffer>()) {
        return Err(TypeError::new("expected a Uint8Array, an ArrayBuffer or a string").into());
    }
    let bytes = input.dyn_into().unwrap_or_else(|buffer| Uint8Array::new(&buffer));
    Document::check_size(bytes.length().into()).map_err(|reason| thrown(&reason))?;
    Ok(bytes.to_vec())
}

fn open(shader: JsValue) -> Result<Document, JsValue> {
    Document::open(bytes_of(shader)?).map_err(|reason| thrown(&reason))
}

fn thrown(reason: &Diagnostic) -> JsValue {
    let error = js_sys::Error::new(&reason.message);
    Reflect::set(&error, &"code".into(), &reason.code.as_ref().into()).err().unwrap_or(error.into())
}

fn answer(body: impl Serialize, problems: &Diagnostics) -> Answer {
    #[derive(Serialize)]
    struct WithProblems<'a, T> {
        #[serde(flatten)]
        body: T,
        diagnostics: &'a [Diagnostic],
        omitted: u32,
    }
    let serializer = serde_wasm_bindgen::Serializer::json_compatible()
        .serialize_large_number_types_as_bigints(true);
    let answer = WithProblems { body, diagnostics: problems.listed(), omitted: problems.omitted() };
    Ok(answer.serialize(&serializer)?)
}
