#pragma once

#include <QString>

#include <array>
#include <optional>

/// Lists a struct's fields once, for JSON and every other walk over a report. A field `pciBusId` is saved as
/// "pci_bus_id", so renaming one changes the report format. Leaving one out does not compile.
#define GPUVET_FIELDS(...)                                                                                             \
    static constexpr const char *fieldList = #__VA_ARGS__;                                                             \
    void visitFields(auto &&visit) {                                                                                   \
        visit(__VA_ARGS__);                                                                                            \
    }                                                                                                                  \
    void visitFields(auto &&visit) const {                                                                             \
        visit(__VA_ARGS__);                                                                                            \
    }                                                                                                                  \
    static void requireEveryField(const auto &self) {                                                                  \
        [[maybe_unused]] const auto &[__VA_ARGS__] = self;                                                             \
    }

namespace gpuvet {

// Every saved enum has an `enumNames` overload beside it, with the names in the enumerators' order.
template <class Enum>
QString nameOf(Enum value) {
    return QString::fromLatin1(enumNames(value).at(static_cast<std::size_t>(value)));
}

template <class Enum>
std::optional<Enum> enumNamed(const QString &name) {
    const auto names = enumNames(Enum{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (name == QLatin1String(names[index]))
            return static_cast<Enum>(index);
    }
    return std::nullopt;
}

} // namespace gpuvet
