// The assignment problem: give each row a column of its own, at the least total cost. This is the
// Hungarian method (Kuhn, 1955), in the form that adds one row at a time by a shortest augmenting
// path. Prices on the rows and columns keep the costs of that search from being negative.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sliding_block {

class Assignment {
 public:
  using Total = std::int64_t;

  // Solves a problem with no more rows than columns. `cost(row, column)` is not negative.
  template <class CostOf>
  Total solve(int rows, int columns, CostOf cost) {
    row_prices_.assign(rows, 0);
    columns_.assign(columns, {});
    for (int row = 0; row < rows; ++row) add(row, cost);
    return total(cost);
  }

  // Solves it again after the costs of one row have changed. The problem must be square.
  template <class CostOf>
  Total solve_again(int row, CostOf cost) {
    for (Column& column : columns_) {
      if (column.row == row) column.row = none;
    }
    add(row, cost);
    return total(cost);
  }

 private:
  static constexpr int none = -1;

  struct Column {
    int row = none;
    Total price = 0;
    // For the search:
    Total distance = 0;
    int previous = none;
    bool is_settled = false;
  };

  // Dijkstra's algorithm from the row to the nearest free column.
  template <class CostOf>
  void add(int new_row, CostOf cost) {
    const int count = static_cast<int>(columns_.size());
    for (Column& column : columns_) column = {column.row, column.price, INT64_MAX};
    row_prices_[new_row] = 0;
    int last = none;
    Total reached = 0;
    for (int row = new_row; row != none; row = columns_[last].row) {
      const int from = last;
      const Total before = reached - row_prices_[row];
      reached = INT64_MAX;
      for (int i = 0; i < count; ++i) {
        Column& column = columns_[i];
        if (column.is_settled) continue;
        if (const Total distance = before + cost(row, i) - column.price;
            distance < column.distance) {
          column.distance = distance;
          column.previous = from;
        }
        if (column.distance < reached || (column.distance == reached && column.row == none)) {
          reached = column.distance;
          last = i;
        }
      }
      columns_[last].is_settled = true;
    }
    row_prices_[new_row] = reached;
    for (Column& column : columns_) {
      if (!column.is_settled || column.row == none) continue;
      row_prices_[column.row] += reached - column.distance;
      column.price -= reached - column.distance;
    }
    for (int at = last; at != none; at = columns_[at].previous) {
      const int previous = columns_[at].previous;
      columns_[at].row = previous == none ? new_row : columns_[previous].row;
    }
  }

  template <class CostOf>
  Total total(CostOf cost) const {
    Total sum = 0;
    for (int i = 0; i < std::ssize(columns_); ++i)
      sum += columns_[i].row == none ? 0 : cost(columns_[i].row, i);
    return sum;
  }

  std::vector<Total> row_prices_;
  std::vector<Column> columns_;
};

}  // namespace sliding_block
