use super::*;

const IF_ELSE: &str = "OpSelectionMerge %join None  OpBranchConditional %yes %then %else
    %then = OpLabel  %x = OpFNegate %float %half  OpBranch %join
    %else = OpLabel  OpBranch %join
    %join = OpLabel";

const LOOP: &str = "OpBranch %head
    %head = OpLabel  OpLoopMerge %done %next None  OpBranch %body
    %body = OpLabel  OpBranchConditional %yes %done %next
    %next = OpLabel  OpBranch %head
    %done = OpLabel";

const SWITCH: &str = "OpSelectionMerge %done None  OpSwitch %u0 %done 1 %a 2 %b 3 %c
    %a = OpLabel  OpBranch %b
    %b = OpLabel  OpBranch %done
    %c = OpLabel  OpBranch %done
    %done = OpLabel";

#[track_caller]
fn edited(body: &str, edits: &[(&str, &str)]) {
    PLAIN.runs(&edits.iter().fold(body.to_owned(), |body, (from, to)| {
        assert!(body.contains(from), "{from}");
        body.replacen(from, to, 1)
    }));
}

#[test]
fn the_usual_constructs_are_valid() {
    for body in [IF_ELSE, LOOP, SWITCH] {
        PLAIN.runs(body);
    }
    PLAIN.runs("OpBranch %l  %l = OpLabel  OpLoopMerge %m %l None  OpBranchConditional %yes %l %m  %m = OpLabel");
}

#[test]
fn a_phi_names_each_predecessor_once() {
    let phi = |phi| PLAIN.runs(&format!("{IF_ELSE} %p = {phi}"));
    phi("OpPhi %float %x %then %half %else");
    phi("«phi-parents: OpPhi» %float %x %then");
    phi("OpPhi %float %x %then %half «phi-parents: %then»");
    phi("OpPhi %float %x %then %half «phi-parents: %entry»");
    phi("OpPhi %float %x %then «operand-type: %u1» %else");
    phi("OpPhi %float %x %then «use-not-dominated: %x» %else");
    phi("OpFNegate %float %half  %q = «place-in-block: OpPhi» %float %x %then %half %else");
}

#[test]
fn a_definition_dominates_its_uses() {
    PLAIN.runs(&format!("{IF_ELSE} %y = OpFAdd %float «use-not-dominated: %x» %x"));
    PLAIN.runs(&format!("{IF_ELSE} OpReturn  %dead = OpLabel  %y = OpFNegate %float %x"));
    PLAIN.runs("OpBranch %a  %b = OpLabel  OpReturn  %a = «block-order: OpLabel»  OpBranch %b  %dead = OpLabel");
}

#[test]
fn branches_name_blocks_after_the_first() {
    PLAIN.runs("OpBranch «branch-target: %entry»  %dead = OpLabel");
    PLAIN.runs("OpBranch «operand-kind: %half»  %dead = OpLabel");
    edited(IF_ELSE, &[("%yes", "«operand-type: %u1»")]);
    edited(LOOP, &[("%next None", "«same-block: %done» None")]);
    edited(LOOP, &[("None", "«operand-value: Unroll|DontUnroll»")]);
}

#[test]
fn selections_and_loops_declare_their_merges() {
    edited(
        IF_ELSE,
        &[(
            "OpSelectionMerge %join None  OpBranchConditional",
            "«missing-merge: OpBranchConditional»",
        )],
    );
    edited(
        IF_ELSE,
        &[("OpSelectionMerge %join None", "«place-in-block: OpSelectionMerge» %join None  OpNop")],
    );
    edited(
        LOOP,
        &[
            ("OpLoopMerge %done %next None", ""),
            ("%next = OpLabel", "%next = «back-edge: OpLabel»"),
        ],
    );
}

#[test]
fn a_loop_has_one_back_edge_from_its_continue_construct() {
    let marked_header = ("%head = OpLabel", "%head = «back-edge: OpLabel»");
    edited(LOOP, &[marked_header, ("%yes %done", "%yes %head")]);
    edited(
        LOOP,
        &[marked_header, ("%next = OpLabel  OpBranch %head", "%next = OpLabel  OpReturn")],
    );
    edited(
        LOOP,
        &[(
            "%next = OpLabel",
            "%next = OpLabel  OpBranchConditional %yes %done %latch  %latch = «construct-extent: OpLabel»",
        )],
    );
    edited(
        LOOP,
        &[
            ("OpBranch %head", "OpBranch %next"),
            ("%next = OpLabel  OpBranch %head", "%next = «back-edge: OpLabel»  OpBranch %done"),
        ],
    );
}

#[test]
fn a_dead_loop_has_no_live_continue_target() {
    PLAIN.runs(
        "OpBranch %next  %head = OpLabel  OpLoopMerge %done %next None  OpBranch %done
        %next = «back-edge: OpLabel»  OpReturn  %done = OpLabel",
    );
}

#[test]
fn a_branch_leaves_one_selection_at_a_time() {
    let nested =
        "%then = OpLabel  OpSelectionMerge %inner None  OpBranchConditional %yes %deep %inner
        %deep = «unstructured-branch: OpLabel»  OpBranch %join  %inner = OpLabel";
    edited(IF_ELSE, &[("%then = OpLabel", nested)]);
    let breaking =
        "%body = OpLabel  OpSelectionMerge %inner None  OpBranchConditional %yes %deep %inner
        %deep = OpLabel  OpBranch %done  %inner = OpLabel";
    edited(LOOP, &[("%body = OpLabel", breaking)]);
}

#[test]
fn a_case_falls_through_to_the_next_only() {
    edited(SWITCH, &[("1 %a", "1 «switch-case: %a»"), ("OpBranch %b", "OpBranch %c")]);
    edited(
        SWITCH,
        &[(
            "%a = OpLabel  OpBranch %b",
            "%a = «switch-case: OpLabel»  OpBranchConditional %yes %b %c",
        )],
    );
}

#[test]
fn nesting_has_a_limit() {
    Shader { rules: "spv1.3 --max-control-flow-nesting-depth 1", ..PLAIN }.runs(IF_ELSE);
    let flat = Shader { rules: "spv1.3 --max-control-flow-nesting-depth 0", ..PLAIN };
    flat.runs(&IF_ELSE.replace("%then = OpLabel", "%then = «nesting-limit: OpLabel»"));
}

#[test]
fn maximal_reconvergence_forbids_other_joins() {
    let joining = |label| {
        format!(
            "OpSelectionMerge %m None  OpBranchConditional %yes %a %b  %a = OpLabel  OpBranch %j
            %b = OpLabel  OpBranch %j  %j = {label}  OpBranch %m  %m = OpLabel"
        )
    };
    PLAIN.runs(&joining("OpLabel"));
    let head = "OpExtension \"SPV_KHR_maximal_reconvergence\"";
    let maximal =
        Shader { head, decorations: "OpExecutionMode %main MaximallyReconvergesKHR", ..PLAIN };
    maximal.runs(IF_ELSE);
    maximal.runs(&joining("«maximal-reconvergence: OpLabel»"));
}
