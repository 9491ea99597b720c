fn main() {
    shaderscope::internal::run_worker();
}
