//! OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo, which number their instructions alike.
//! Where the first has a literal, the second names a constant.

use super::debug_operands::*;
use super::imports::needs_revision;
use super::placement::check_function_definition;
use super::source_lines::{check_position, check_range};
use crate::spirv::validate::frame::Shape::{Any, Each, Rule};
use crate::spirv::validate::frame::*;

pub(super) fn check(inst: Inst) -> Check {
    use ShaderDebug as D;
    let instruction = D(inst.ext_number());
    let operands = inst.expect(signature_of(instruction, is_shader_flavour(inst)));
    operands.and(match instruction {
        D::DebugLine => operands.and_then(|()| check_range(inst)),
        D::DebugTypeVectorIdEXT | D::DebugTypeCooperativeMatrixKHR => {
            needs_revision(inst.operand_at(4), 101)
        }
        _ => Ok(()),
    })
}

/// A column, which stands after its source and its line.
const COLUMN: Shape = Rule(|column| {
    column.expect(&UINT)?;
    check_position(column.neighbour(-2), column.neighbour(-1), column)
});

#[rustfmt::skip]
fn signature_of(instruction: ShaderDebug, is_shader: bool) -> &'static Signature {
    use ShaderDebug as D;
    match instruction {
        D::DebugCompilationUnit => signature!(UINT, UINT, SOURCE, UINT => VOID),
        D::DebugSource => signature!(STRING, STRING => VOID),
        D::DebugSourceContinued | D::DebugStoragePath => signature!(STRING => VOID),
        D::DebugBuildIdentifier => signature!(STRING, UINT => VOID),
        D::DebugEntryPoint => signature!(DEBUG_FUNCTION, COMPILATION_UNIT, STRING, STRING => VOID),

        D::DebugTypeBasic => signature!(STRING, CONSTANT, UINT, UINT, UINT => VOID),
        D::DebugTypePointer => signature!(TYPE, UINT, UINT => VOID),
        D::DebugTypeQualifier => signature!(TYPE, UINT => VOID),
        D::DebugTypeArray => signature!(TYPE, Each(&[ARRAY_LENGTH]) => VOID),
        D::DebugTypeVector => signature!(BASIC_TYPE, UP_TO_FOUR => VOID),
        D::DebugTypeMatrix => signature!(VECTOR_TYPE, UP_TO_FOUR => VOID),
        D::DebugTypeVectorIdEXT => signature!(BASIC_TYPE, SPECIALIZABLE => VOID),
        D::DebugTypeCooperativeMatrixKHR => {
            signature!(BASIC_TYPE, SPECIALIZABLE, SPECIALIZABLE, SPECIALIZABLE, SPECIALIZABLE => VOID)
        }
        D::DebugTypedef => signature!(STRING, BASIC_TYPE, SOURCE, UINT, COLUMN, SCOPE => VOID),
        D::DebugTypeFunction => signature!(UINT, RETURN_TYPE, Each(&[TYPE_OR_PARAMETER]) => VOID),
        D::DebugTypeEnum => signature!(
            STRING, TYPE, SOURCE, UINT, COLUMN, SCOPE, ENUM_SIZE, UINT, Each(&[ENUM_VALUE, STRING]) => VOID
        ),
        D::DebugTypeComposite => signature!(
            STRING, Any, SOURCE, UINT, COLUMN, SCOPE, STRING, CONSTANT_OR_NONE, UINT, Each(&[MEMBER]) => VOID
        ),
        D::DebugTypeMember if is_shader => signature!(
            STRING, TYPE_OR_PARAMETER, SOURCE, UINT, COLUMN, CONSTANT, CONSTANT, UINT, CONSTANT => VOID
        ),
        D::DebugTypeMember => signature!(
            STRING, TYPE_OR_PARAMETER, SOURCE, UINT, COLUMN, COMPOSITE, CONSTANT, CONSTANT, UINT, CONSTANT => VOID
        ),
        D::DebugTypeInheritance if is_shader => signature!(CLASS, CONSTANT, CONSTANT, UINT => VOID),
        D::DebugTypeInheritance => signature!(CLASS, CLASS, CONSTANT, CONSTANT => VOID),
        D::DebugTypeTemplate => signature!(TEMPLATE_TARGET, Each(&[TEMPLATE_PARAMETER]) => VOID),
        D::DebugTypeTemplateParameter => {
            signature!(STRING, TYPE, CONSTANT_OR_NONE, SOURCE, UINT, COLUMN => VOID)
        }

        D::DebugFunctionDeclaration => {
            signature!(STRING, FUNCTION_TYPE, SOURCE, UINT, COLUMN, SCOPE, STRING, UINT => VOID)
        }
        D::DebugFunction if is_shader => signature!(
            STRING, FUNCTION_TYPE, SOURCE, UINT, COLUMN, SCOPE, STRING, UINT, UINT, DECLARATION => VOID
        ),
        D::DebugFunction => signature!(
            STRING, FUNCTION_TYPE, SOURCE, UINT, COLUMN, SCOPE, STRING, UINT, UINT, FUNCTION_OR_NONE, DECLARATION
            => VOID
        ),
        D::DebugFunctionDefinition => signature!(DEBUG_FUNCTION, Rule(check_function_definition) => VOID),

        D::DebugLexicalBlock => signature!(SOURCE, UINT, COLUMN, SCOPE, STRING => VOID),
        D::DebugScope => signature!(SCOPE, INLINED_AT => VOID),
        D::DebugInlinedAt => signature!(UINT, SCOPE, INLINED_AT => VOID),
        D::DebugLine => signature!(SOURCE, UINT, UINT, UINT, UINT => VOID),

        D::DebugGlobalVariable => signature!(
            STRING, TYPE, SOURCE, UINT, COLUMN, SCOPE, STRING, GLOBAL, Any, DATA_MEMBER => VOID
        ),
        D::DebugLocalVariable => {
            signature!(STRING, TYPE_OR_PARAMETER, SOURCE, UINT, COLUMN, SCOPE, UINT, UINT => VOID)
        }
        D::DebugDeclare => signature!(LOCAL_VARIABLE, STORAGE, EXPRESSION, Each(&[ANY_INTEGER]) => VOID),
        D::DebugValue => signature!(LOCAL_VARIABLE, Any, EXPRESSION, Each(&[INDEX]) => VOID),
        D::DebugExpression => signature!(Each(&[OPERATION]) => VOID),
        D::DebugOperation => signature!(Each(&[UINT]) => VOID),
        _ => signature!(=> VOID),
    }
}
