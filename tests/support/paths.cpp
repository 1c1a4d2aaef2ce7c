#include "tests/support/paths.h"

namespace gpuvet::test {

QString sourcePath(const QString &relative) {
    return SOURCE_DIR "/" + relative;
}

QString buildPath(const QString &relative) {
    return BUILD_DIR "/" + relative;
}

} // namespace gpuvet::test
