// A plug-in for clang-tidy 19, which would spend most of its time checking the libraries' headers,
// only to throw away what it found there.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace {

struct NarrowScope : clang::ASTConsumer {
  void HandleTranslationUnit(clang::ASTContext& unit) override {
    std::vector<clang::Decl*> own;
    for (clang::Decl* declaration : unit.getTranslationUnitDecl()->decls())
      if (!unit.getSourceManager().isInSystemHeader(declaration->getLocation()))
        own.push_back(declaration);
    unit.setTraversalScope(own);
  }
};

struct OwnCodeOnly : clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<NarrowScope>();
  }
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<OwnCodeOnly> entry("own-code-only", "");

}  // namespace
