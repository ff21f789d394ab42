#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/by_type.hpp"
#include "base/table.hpp"
#include "corpus/document.hpp"

// An answer in the one form that the shell, Python and HTTP each translate.
namespace pds::queries {

struct Record;

/// The table of a struct's fields. It is specialised for each struct that an answer can hold.
template <class T>
Record record_of(const T& item);

/// Missing, a scalar, a document's fields, a list or a record. Copies share their lists and
/// records.
class Value {
 public:
  using List = std::vector<Value>;
  using Held = std::variant<std::monostate, bool, std::int64_t, double, std::string, Fields,
                            std::shared_ptr<const List>, std::shared_ptr<const Record>>;

  Value() = default;
  Value(std::string text) : held_(std::move(text)) {}
  Value(std::string_view text) : held_(std::string(text)) {}
  Value(const char* text) : held_(std::string(text)) {}
  Value(Fields fields) : held_(std::move(fields)) {}
  Value(Record record);

  /// NaN is missing.
  template <class T>
  requires std::is_arithmetic_v<T> Value(T number) {
    if constexpr (std::is_same_v<T, bool>) {
      held_ = number;
    } else if constexpr (std::is_integral_v<T>) {
      held_ = static_cast<std::int64_t>(number);
    } else if (!std::isnan(number)) {
      held_ = double{number};
    }
  }

  template <class T>
  Value(const std::optional<T>& item) : Value(item ? Value(*item) : Value()) {}

  /// Each item is freed once it is converted, so that a long list is never held twice.
  template <class T>
  Value(std::vector<T> items) {
    List list;
    list.reserve(items.size());
    for (T& item : items) list.emplace_back(std::exchange(item, {}));
    held_ = std::make_shared<const List>(std::move(list));
  }

  template <class T>
  requires std::is_class_v<T> && std::is_aggregate_v<T> Value(const T& item)
      : Value(record_of(item)) {}

  const Held& held() const { return held_; }
  const List& list() const { return *std::get<std::shared_ptr<const List>>(held_); }
  const Record& record() const { return *std::get<std::shared_ptr<const Record>>(held_); }
  /// In a table, a record stands as its first column, and a list as its items with commas.
  TableCell cell() const;
  /// That cell as text, which is empty if it is missing.
  std::string text() const;
  /// The cell for people, in which a word stands as its "display".
  TableCell shown() const;

 private:
  Held held_;
};

struct Member {
  std::string_view name;
  Value value;
};

struct Record {
  /// Its class in Python, if it has one of its own.
  std::string_view type;
  /// What a table of such records shows, in the shell or as a DataFrame.
  std::vector<Member> columns;
  /// What only JSON and Python's attributes have.
  std::vector<Member> details;

  /// The first member of this name, which must be there.
  const Value& operator[](std::string_view name) const;
  std::vector<std::string_view> column_names() const;
  /// With further columns, which hide members of the same names.
  Record with(const std::vector<Member>& more) &&;
};

struct Table {
  /// Names of members of the rows. A last one named "fields" gives a column for each of
  /// a document's fields; one whose name is taken gets a final '_'. A table for people shows words
  /// as they are written, and so leaves out the columns whose names start with "display".
  std::vector<std::string_view> columns;
  /// A list of records.
  Value rows;
  /// The fields that have a column even if no row has them.
  std::vector<std::string> field_names;
};

void write_table(const Table& table, TableFormat format, const TextSink& sink);
/// The names and cells of a table of this record alone.
std::vector<std::pair<std::string, TableCell>> row_of(const Record& record);

}  // namespace pds::queries
