/** One shader, or its assembly text. Anything else throws an `Error` whose `code` is a diagnostic code. */
export type Input = Uint8Array | ArrayBuffer | string;

export type Format = "d3d9" | "dxbc" | "dxil" | "spirv" | "pdb";

/** In bytes from the start of the shader. */
export interface Span {
  offset: number;
  length: number;
}

export interface Diagnostic extends Span {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  /** Zero-based. */
  instruction: number | null;
  place: string | null;
  related: (Span & { message: string })[];
  /** In assembly text, from 1. */
  line?: number;
  column?: number;
}

export interface Problems {
  diagnostics: Diagnostic[];
  /** How many more there are. */
  omitted: number;
}

/** A number past 32 bits is a `bigint`. */
export type Value = number | bigint | string | null;

export interface TreeNode extends Span {
  label: string;
  kind: "group" | "field" | "text" | "padding" | "opaque" | "unknown";
  value?: Value;
  children?: TreeNode[];
  summary?: Value;
  note?: string;
  link?: Span;
  /** Counted from the lowest bit of the first byte. */
  bits?: { offset: number; length: number };
}

export interface SignatureElement extends Span {
  name: string;
  index: number;
  stream: number;
  mask: number;
  register: number | null;
  system_value: string | null;
  component_type: string;
}

export interface Resource extends Span {
  name: string;
  kind: string;
  /** For SPIR-V, the set. */
  space: number;
  /** For SPIR-V, the binding. */
  register: number | null;
  count: number | null;
}

export interface Member {
  name: string;
  offset: number;
  size: number;
  type: string;
  members: Member[];
}

export interface PipelineState {
  version: number;
  resources: { kind: string; space: number; lower: number; upper: number }[];
  input_to_output: number[][];
  view_id_outputs: number[][];
  input_to_patch: number[];
  patch_to_output: number[];
  view_id_patch: number[];
}

export interface Inspection extends Problems {
  format: Format;
  tree: TreeNode[];
  stage: string | null;
  inputs: SignatureElement[];
  outputs: SignatureElement[];
  patch_constants: SignatureElement[];
  resources: Resource[];
  buffers: { name: string; kind: string; size: number; members: Member[] }[];
  workgroup_size: [number, number, number] | null;
  checksum: "valid" | "wrong" | "unsigned" | "bypass" | null;
  pipeline_state: PipelineState | null;
  /** HLSL text. */
  root_signature: string | null;
}

export interface Disassembly extends Problems {
  format: Format;
  /** Null if the shader has no code that can be listed. */
  listing: string | null;
}

export interface Validation extends Problems {
  format: Format;
  /** Whether the rules in `checked` found no error. */
  valid: boolean;
  target_env: string | null;
  checked: string[];
  unchecked: string[];
}

export interface Assembly extends Problems {
  /** Null if the text has errors. */
  bytes: Uint8Array | null;
}

/** The tree that covers every byte, the shader's interface, and the problems of parsing. */
export function inspect(shader: Input): Inspection;

/** The code in the reference tool's syntax. Lossless text assembles to the same bytes. */
export function disassemble(shader: Input, options?: { lossless?: boolean }): Disassembly;

/** Every problem. `target_env` is for SPIR-V, such as `vulkan1.2`, and is otherwise inferred. */
export function validate(shader: Input, options?: { target_env?: string }): Validation;

/** `into` is the container whose code or root signature the text replaces. */
export function assemble(
  text: Input,
  options?: { target_env?: string; root_signature_version?: "1.0" | "1.1" | "1.2"; into?: Uint8Array },
): Assembly;
