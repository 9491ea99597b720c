// Reads and writes just enough of the formats, from their specifications, to know what to expect.

export const Op = { FunctionCall: 57, Name: 5, Line: 8, ExtInst: 12, Store: 62, Label: 248, Return: 253 };

/** Where the body of a container's part starts. */
export function partBody(container, tag) {
  const offsets = Array.from({ length: container.readUInt32LE(28) }, (_, at) => container.readUInt32LE(32 + 4 * at));
  return offsets.find((offset) => container.toString("latin1", offset, offset + 4) === tag) + 8;
}

/** Each instruction of a SPIR-V module: its offset, opcode and words. */
export function* instructions(module) {
  for (let offset = 20; offset < module.length; ) {
    const count = module.readUInt16LE(offset + 2);
    const words = Array.from({ length: count }, (_, at) => module.readUInt32LE(offset + 4 * at));
    yield { offset, opcode: words[0] & 0xffff, words };
    offset += 4 * count;
  }
}

const instruction = (opcode, ...operands) => [((operands.length + 1) << 16) | opcode, ...operands];

function string(text) {
  const bytes = Buffer.alloc((Buffer.byteLength(text) & ~3) + 4);
  bytes.write(text);
  return Array.from({ length: bytes.length / 4 }, (_, at) => bytes.readUInt32LE(4 * at));
}

/** SPIR-V text with a function for each name in `choices`, which has that many `if`s in a row. */
export function branchingText(choices) {
  const branching = ([name, count]) => {
    const choice = (_, at) => `OpSelectionMerge %${name}_end${at} None
      OpBranchConditional %yes %${name}_then${at} %${name}_end${at}
      %${name}_then${at} = OpLabel\nOpBranch %${name}_end${at}\n%${name}_end${at} = OpLabel`;
    return `%${name} = OpFunction %void None %fn\n%${name}_top = OpLabel
      ${Array.from({ length: count }, choice).join("\n")}\nOpReturn\nOpFunctionEnd`;
  };
  return `OpCapability Shader\nOpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"\nOpExecutionMode %main LocalSize 1 1 1
    ${Object.keys(choices).map((name) => `OpName %${name} "${name}"`).join("\n")}
    %void = OpTypeVoid\n%fn = OpTypeFunction %void\n%bool = OpTypeBool\n%yes = OpConstantTrue %bool
    ${Object.entries(choices).map(branching).join("\n")}`;
}

/** A compute shader called `name` of about `size` bytes: one long block of additions. */
export function computeModule(size, name = "main") {
  const [main, voidType, functionType, uint, one, label, firstSum] = [1, 2, 3, 4, 5, 6, 7];
  const sums = Math.floor(size / 20);
  const head = [
    [0x07230203, 0x10000, 0, firstSum + sums, 0],
    instruction(17, 1),
    instruction(14, 0, 1),
    instruction(15, 5, main, ...string(name)),
    instruction(16, main, 17, 1, 1, 1),
    instruction(Op.Name, main, ...string(name)),
    instruction(19, voidType),
    instruction(33, functionType, voidType),
    instruction(21, uint, 32, 0),
    instruction(43, uint, one, 1),
    instruction(54, voidType, main, 0, functionType),
    instruction(Op.Label, label),
  ].flat();
  const words = new Uint32Array(head.length + 5 * sums + 2);
  words.set(head);
  for (let index = 0; index < sums; index++) {
    words.set(instruction(128, uint, firstSum + index, one, one), head.length + 5 * index);
  }
  words.set([...instruction(Op.Return), ...instruction(56)], words.length - 2);
  return Buffer.from(words.buffer);
}
