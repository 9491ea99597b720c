fn main() {
    shaderscope::internal::run_page();
}
