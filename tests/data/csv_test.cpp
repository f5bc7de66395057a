#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#ifdef __linux__
#include <unistd.h>
#endif

#include <hone/data/csv.hpp>
#include <hone/data/csv/cell.hpp>
#include <hone/data/csv/records.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

using Names = std::vector<std::string>;

// The whole data set on one line: "a=1,? b=p,q y=0,1".
std::string spelt(const hone::Dataset& data) {
  std::string text;
  const auto add = [&](const std::string& name, const Eigen::VectorXd& values, const Names& levels) {
    text += (text.empty() ? "" : " ") + name;
    for (Eigen::Index row = 0; row < values.size(); ++row) {
      text += row == 0 ? '=' : ',';
      const double value = values[row];
      text += hone::is_nan(value) ? "?"
              : levels.empty()    ? fmt::format("{}", value)
                                  : levels.at(hone::detail::to_size(value));
    }
  };
  for (Eigen::Index i = 0; const hone::ColumnInfo& column : data.columns)
    add(column.name, data.x.col(i++), column.levels);
  if (data.y.size() > 0) add("->" + data.target_name, data.y, data.class_names);
  return text;
}

std::string read_text(const std::string& text, const hone::CsvOptions& options = {.target = "y"}) {
  return spelt(hone::parse_csv(text, options));
}

}  // namespace

TEST_CASE("iris is read with its names, and classes in sorted order") {
  const hone::Dataset& iris = datasets::iris();
  CHECK((iris.rows() == 150 && iris.x.cols() == 4 && iris.columns[3].name == "petal_width"));
  CHECK(iris.class_names == Names{"setosa", "versicolor", "virginica"});
  CHECK((iris.x.sum() == Approx(2078.7) && iris.y.sum() == 150));
  CHECK(hone::parse_csv("a,y\n1,z\n2,b\n3,m\n", {.target = "y"}).y == datasets::vector_of({2, 0, 1}));
}

TEST_CASE("a file reads the same however it was saved") {
  const std::string text =
      GENERATE(as<std::string>{}, "a,b,y\n1.5,p,0\n-2,q,1\n", "a,b,y\n1.5,p,0\n-2,q,1",
               "\xEF\xBB\xBF"
               "a,b,y\r\n1.5,p,0\r\n-2,q,1\r\n",
               "a,b,y\r1.5,p,0\r-2,q,1\r", "\"a\",\"b\",\"y\"\n\"1.5\",\"p\",\"0\"\n\"-2\",\"q\",\"1\"\n",
               "a, b , y\n 1.5, \"p\" ,0\n-2\xC2\xA0,q, +1\n", "a;b;y\n1,5;p;0\n-2;q;1\n", "a;b;y\n1.5;p;0\n-2;q;1\n",
               "a,b,y\n\"1,5\",p,0\n\xE2\x88\x92"
               "2,q,1\n",
               "a\tb\ty\n15e-1\tp\t0\n-2.0\tq\t1\n", "a|b|y\n1.5|p|0\n-2|q|1\n", "sep=;\na;b;y\n1,5;p;0\n-2;q;1\n",
               "Results, 2024\n\na,b,y\n1.5,p,0\n\n-2,q,1\n\n", "Results,,\n,,\na,b,y\n1.5,p,0\n,,\n-2,q,1\n",
               "a,b,y,\n1.5,p,0,\n-2,q,1\n", ",a,b,y\n0,1.5,p,0\n1,-2,q,1\n", ",,,\n,a,b,y\n,1.5,p,0\n,-2,q,1\n",
               "y,a,b\n0,1.5,p\n1,-2,q\n");
  CAPTURE(text);
  CHECK(read_text(text) == "a=1.5,-2 b=p,q ->y=0,1");
}

TEST_CASE("quotes hold delimiters, quotes and line breaks") {
  const hone::Dataset data = hone::parse_csv("a,y\n\"p, \"\"q\"\"\",0\n\"r\r\ns\",1\n5\" nail,2\n", {.target = "y"});
  CHECK(data.columns[0].levels == Names{"5\" nail", "p, \"q\"", "r\ns"});
  CHECK_THROWS_WITH(read_text("a,y\n\"r\ns\",1\n2,\"3\n"), mentions("line 4, column 2: a quote is opened"));
  CHECK_THROWS_WITH(read_text("a,y\n\"p\"q,1\n"), mentions("line 2, column 1: text follows"));
}

TEST_CASE("a blank is missing, never 0, and leaves its column's kind alone") {
  CHECK(read_text("a,b,y\n,p,0\nNA,,1\n3,n/a,0\n?,none,1\nnull,NaN,1\n-,p,0\n#N/A,p,0\n") ==
        "a=?,?,3,?,?,?,? b=p,?,?,none,?,p,p ->y=0,1,0,1,1,0,0");
  CHECK(read_text("a,b,y\n-999,NA,0\n1,,1\n", {.target = "y", .missing = Names{"-999"}}) == "a=?,1 b=NA,? ->y=0,1");
}

TEST_CASE("a row without a target is an error, unless it is to be skipped") {
  CHECK_THROWS_WITH(read_text("a,y\n1,0\n2,\n"), mentions("line 3, column 2") && mentions("skip_unlabelled"));
  CHECK(read_text("a,y\n1,0\n2,\n3,-\n4,1\n", {.target = "y", .skip_unlabelled = true}) == "a=1,4 ->y=0,1");
  CHECK(read_text("a,y\n1,none\n2,\n4,mild\n", {.target = "y", .skip_unlabelled = true}) == "a=1,4 ->y=none,mild");
}

TEST_CASE("a class in another spelling does not quietly become a class of its own") {
  CHECK_THROWS_WITH(read_text("a,y\n1,good\n2,Good\n3,good\n"),
                    mentions("line 3, column 2 ('y'): 'Good' is nearly the class 'good'"));
  CHECK_THROWS_WITH(read_text("a,y\n1,good\n2,good.\n"), mentions("'good.' is nearly"));
  CHECK_THROWS_WITH(read_text("a,y\n1,so so\n2,so\xC2\xA0so\n"), mentions("is nearly"));
  CHECK_THROWS_WITH(read_text("a,y\n1,ok\n2,\xEF\xBC\xAF\xEF\xBD\x8B\n"), mentions("is nearly"));
  const hone::Dataset letters = hone::parse_csv("a,y\n1,q\n2,Q\n3,r\n", {.target = "y", .categorical = {"y"}});
  CHECK(spelt(hone::parse_csv_like(letters, "a,y\n1,Q\n2,q\n")) == "a=1,2 ->y=Q,q");
  CHECK_THROWS_WITH(hone::parse_csv_like(letters, "a,y\n1,R\n", {.target = "y"}),
                    mentions("'R' is nearly the class 'r'"));
  CHECK(spelt(hone::parse_csv_like(letters, "a,y\n1,R\n")) == "a=1 ->y=R");
}

TEST_CASE("thousands marks are read where the file shows which is which") {
  CHECK(read_text("a,y\n\"1,234.5\",0\n\"2,000\",1\n") == "a=1234.5,2000 ->y=0,1");
  CHECK(read_text("a;b;y\n1.234;0,5;0\n2.000;1 000,25;1\n") == "a=1234,2000 b=0.5,1000.25 ->y=0,1");
  CHECK(read_text("a,y\n1.234,0\n2.000,1\n") == "a=1.234,2 ->y=0,1");
  CHECK_THROWS_WITH(read_text("a;y\n7;0\n1.234;1\n"), mentions("line 3, column 1") && mentions("set `decimal`"));
  CHECK_THROWS_WITH(read_text("a,y\n\"1,234\",0\n"), mentions("set `decimal`"));
  CHECK(read_text("a;y\n1.234;1\n", {.target = "y", .decimal = ','}) == "a=1234 ->y=1");
  CHECK_THROWS_WITH(read_text("a;y\n1.5;0\n2,5;1\n"), mentions("line 3") && mentions("another decimal mark"));
}

TEST_CASE("a minus may follow its number") {
  CHECK(read_text("a,y\n2.5-,0\n0.25-,1\n3,1\n") == "a=-2.5,-0.25,3 ->y=0,1,1");
  CHECK(read_text("a;y\n1.234,5-;0\n2,5;1\n") == "a=-1234.5,2.5 ->y=0,1");
  CHECK_THROWS_WITH(read_text("a,y\n1,0\n-2-,1\n"), mentions("'-2-' is not a plain"));
}

TEST_CASE("what is not a number among numbers is an error with its place") {
  for (const std::string bad : {"1.5x", "inf", "1e999", "#DIV/0!", "1.2.3", "--1"}) {
    CHECK_THROWS_WITH(read_text("a,b,y\n1,2,0\n1," + bad + ",1\n"), mentions("line 3, column 2 ('b'): '" + bad + "'"));
  }
  CHECK_THROWS_WITH(read_text("a,y\n$5,0\n$6,1\n"), mentions("'$5' is not a plain"));
  CHECK_THROWS_WITH(read_text("a,y\n5%,0\n6%,1\n"), mentions("'5%' is not a plain"));
  CHECK(read_text("a,y\n1,0\n1.5x,1\n", {.target = "y", .categorical = {"a"}}) == "a=1,1.5x ->y=0,1");
  CHECK(read_text("a,y\n1,0\n2-5,1\n6+,1\n") == "a=1,2-5,6+ ->y=0,1,1");
}

TEST_CASE("a row of another width is an error with its place") {
  CHECK_THROWS_WITH(read_text("a,b,y\n1,2,0\n\n1,2\n"),
                    mentions("line 4, column 3: the row has 2 cells, but line 1 has 3"));
  CHECK_THROWS_WITH(read_text("a,b,y\n1,2,0\n1,2,0\n1,2,0\n1,2,0\n1,2,5,0\n"), mentions("line 6, column 4"));
  CHECK_THROWS_WITH(read_text("a b y\n1 2 0\n"), mentions("Set `delimiter`"));
  CHECK(read_text("a b y\n1 2 0\n", {.target = "y", .delimiter = ' '}) == "a=1 b=2 ->y=0");
}

TEST_CASE("a header is found, or found to be absent, or asked about") {
  CHECK(read_text("\xEF\xBB\xBF"
                  "1,p,0\n2,q,1\n",
                  {.target = -1}) == "column1=1,2 column2=p,q ->column3=0,1");
  CHECK(read_text("1,5;0\n2,5;1\n", {.target = "column2"}) == "column1=1.5,2.5 ->column2=0,1");
  CHECK(read_text("Title\na,y\n1,0\n", {.target = 1}) == "a=1 ->y=0");
  CHECK(read_text("Title,\na,y\n1,0\n2,1\n", {.target = 1}) == "a=1,2 ->y=0,1");
  CHECK(read_text("2019,2020,y\n1,2,0\n") == "2019=1 2020=2 ->y=0");
  for (const char* unclear : {"p,q\nr,s\n", "2019,total\n1,2\n", "0,1,2\n5,6,7\n"}) {
    CHECK_THROWS_WITH(read_text(unclear, {}), mentions("line 1 could be a header"));
  }
  CHECK(read_text("p,q\nr,s\n", {.header = false}) == "column1=p,r column2=q,s");
  CHECK(read_text("x,x,x\na,y\n1,0\n", {.header = true, .skip_lines = 1}) == "a=1 y=0");
}

TEST_CASE("columns are named in any case, and take roles") {
  const hone::Dataset data = hone::parse_csv("Id,A,W,Site,Y\nx1,1,0.5,n,0\nx2,2,2,m,1\nx3,3,1,n,1\n",
                                             {.target = "y", .weights = "w", .groups = "SITE", .drop = {"id"}});
  CHECK(spelt(data) == "A=1,2,3 ->Y=0,1,1");
  CHECK(data.weights == datasets::vector_of({0.5, 2, 1}));
  CHECK(data.groups == std::vector<std::int64_t>{1, 0, 1});
  CHECK(read_text("a,Sale Price\n1,2\n", {.target = "sale_price"}) == "a=1 ->Sale Price=2");
  CHECK(read_text("Y,y\n1,2\n") == "Y=1 ->y=2");
  CHECK_THROWS_WITH(read_text("Ab,aB\n1,2\n", {.target = "ab"}), mentions("could mean column 1 or column 2"));
  CHECK_THROWS_WITH(read_text("a,a,y\n1,2,3\n"), mentions("columns 1 and 2 are both named 'a'"));
  CHECK_THROWS_WITH(read_text("a,b\n1,2\n"), mentions("no column named 'y'. Its columns are 'a', 'b'"));
  CHECK_THROWS_WITH(read_text("a,b\n1,2\n", {.target = 2}), mentions("no column at position 2"));
}

TEST_CASE("a second file is read like the first") {
  const hone::Dataset first = hone::parse_csv("a,b,y\n1,p,no\n2,q,yes\n3,7,no\n4,r,no\n", {.target = "y"});
  const hone::Dataset second = hone::parse_csv_like(first, "extra;B;a;y\n0;q;5,5;yes\n0;new;6;maybe\n0;7;7;no\n");
  CHECK(spelt(second) == "a=5.5,6,7 b=q,?,7 ->y=yes,maybe,no");
  CHECK((second.x(0, 1) == first.x(1, 1) && second.y[0] == first.y[1] && second.columns == first.columns));
  CHECK(spelt(hone::parse_csv_like(first, "b,a\nr,1\n")) == "a=1 b=r");
  CHECK(spelt(hone::parse_csv_like(first, "b,a\n\xEF\xBD\x92,1\nR,2\nR.,3\n")) == "a=1,2,3 b=r,r,?");  // a full-width r
  CHECK(spelt(hone::parse_csv_like(first, "a,b,y\n1,r,\n")) == "a=1 b=r");
  CHECK(hone::parse_csv_like(first, "b,a\nr,1\n").class_names == first.class_names);
  CHECK_THROWS_WITH(hone::parse_csv_like(first, "a,y\n1,no\n"), mentions("no column named 'b'"));
  CHECK_THROWS_WITH(hone::parse_csv_like(first, "a,b\nten,p\n"), mentions("'ten' is not a finite number"));
}

TEST_CASE("every row of a file to predict on is kept, however empty") {
  const hone::Dataset two = hone::parse_csv("a,b,y\n1,p,0\n,,\n2,q,1\n", {.target = "y"});
  CHECK(two.rows() == 2);
  CHECK(spelt(hone::parse_csv_like(two, "Title,\n,\na,b\n,\n5,q\n\n\"\", \n6,p\n,\n\n")) == "a=?,5,?,6,? b=?,q,?,p,?");
  CHECK(spelt(hone::parse_csv_like(two, "a;b;y\r\n;;\r\n5;q;1\r\n")) == "a=?,5 b=?,q ->y=?,1");
  CHECK(spelt(hone::parse_csv_like(two, "a,b\n,\n")) == "a=? b=?");
  CHECK(spelt(hone::parse_csv_like(two, "a,b,y\n,,\n5,q,1\n", {.skip_unlabelled = true})) == "a=5 b=q ->y=1");
  CHECK(read_text(",\n1,2\n,\n3,4\n", {}) == "column1=?,1,?,3 column2=?,2,?,4");

  const hone::Dataset one = hone::parse_csv("a,y\n1,0\n2,1\n", {.target = "y"});
  CHECK(spelt(hone::parse_csv_like(one, "\na\n\n5\n\"\"\n \n6\n")) == "a=?,5,?,?,6");
  CHECK(spelt(hone::parse_csv_like(one, "a\r\n5\r\n\r\n")) == "a=5,?");
}

TEST_CASE("a target is not needed to predict, however it is spelt") {
  const hone::Dataset income = hone::parse_csv("a,y\n1,<=50K\n2,>50K\n", {.target = "y"});
  const hone::Dataset dotted = hone::parse_csv_like(income, "a,y\n1,>50K.\n2,<=50k.\n3,\n");
  CHECK(spelt(dotted) == "a=1,2,3 ->y=>50K,<=50K,?");
  CHECK(dotted.class_names == income.class_names);
  CHECK(spelt(hone::parse_csv_like(income, "a,y\n1,tbd\n2,TBD\n")) == "a=1,2 ->y=tbd,TBD");
  CHECK(spelt(hone::parse_csv_like(income, "a,y\n1,>50K.\n", {.categorical = {"y"}})) == "a=1 ->y=>50K.");

  const hone::Dataset prices = hone::parse_csv("a,y\n1,5\n2,6\n", {.target = "y"});
  CHECK(spelt(hone::parse_csv_like(prices, "a,y\n1,unknown\n2,7\n3,$8\n")) == "a=1,2,3 ->y=?,7,?");
  CHECK(spelt(hone::parse_csv_like(prices, "a,y\n1,\"1,234\"\n")) == "a=1 ->y=?");
  CHECK_THROWS_WITH(hone::parse_csv_like(prices, "a,y\n1,unknown\n", {.target = "y"}), mentions("not a finite number"));
}

TEST_CASE("whole numbers too long for a double stay distinct in every role") {
  const hone::Dataset data = hone::parse_csv(
      "id,site,y\n9007199254740993,-18446744073709551617,5000000000000000001\n"
      "9007199254740992,-18446744073709551616,5000000000000000002\n-,-18446744073709551617,7\n",
      {.target = "y", .groups = "site"});
  CHECK(spelt(data) == "id=9007199254740993,9007199254740992,? ->y=5000000000000000001,5000000000000000002,7");
  CHECK(data.groups == std::vector<std::int64_t>{1, 0, 1});
  CHECK(spelt(hone::parse_csv_like(data, "id\n9007199254740992\n9007199254740994\n")) == "id=9007199254740992,?");
  CHECK(hone::parse_csv("a;b\n9.007.199.254.740.993,0;1\n9.007.199.254.740.992,0;1\n").columns[0].levels.size() == 2);

  // Labels keep their spelling even where a double would tell them apart.
  CHECK(read_text("a,y\n1,10000000000000000\n2,20000000000000001\n") ==
        "a=1,2 ->y=10000000000000000,20000000000000001");
}

TEST_CASE("long numbers that a double tells apart are still quantities") {
  std::string text = "nanoseconds,y\n";
  for (int row = 10; row < 40; ++row) text += fmt::format("17000000{0}123456789,{0}000000000000001\n", row);
  const hone::Dataset data = hone::parse_csv(text, {.target = "y"});
  CHECK((data.x(0, 0) == 1700000010123456789.0 && data.y[29] == 39000000000000001.0));
  CHECK(read_text("a,y\n1e20,0\n100000000000000000000,1\n+0100000000000000000000.0,1\n") ==
        "a=1e+20,1e+20,1e+20 ->y=0,1,1");
  CHECK_THROWS_WITH(hone::parse_csv_like(data, "nanoseconds\n1700000010123456789\n1700000010123456788\n"),
                    mentions("line 3") && mentions("too many digits"));
}

TEST_CASE("digits may be grouped as in India") {
  CHECK(read_text("a,y\n\"1,23,456\",0\n\"-12,34,56,789.5\",1\n\"4,500\",0\n") ==
        "a=123456,-123456789.5,4500 ->y=0,1,0");
  for (const char* bad : {"1,23,45", "123,45,678", "1,234,56,789", "1,23,456,789", "01,23,456", "1,2,345", "1 23 456"})
    CHECK_FALSE(hone::detail::is_number(bad));
  CHECK_THROWS_WITH(read_text("a;y\n\xE2\x82\xB9 1,23,456;0\n"), mentions("is not a plain"));
}

#ifdef __linux__
TEST_CASE("a very wide file asks for memory in proportion to its size") {
  const auto address_space = [] {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * hone::detail::to_size(sysconf(_SC_PAGESIZE));
  };
  std::string row;
  for (int column = 0; column < 1'000'000; ++column) row += "1,";
  const std::string text = row + "1\n" + row + "1\n";
  const std::size_t before = address_space();
  const hone::detail::CsvRecords records(text, ',', 0);
  CHECK(records.width(1) == 1'000'001);
  CHECK(address_space() < before + 30 * text.size());
}
#endif

TEST_CASE("what is no table is refused, with the file's name") {
  CHECK_THROWS_WITH(hone::read_csv("no/such.csv"), mentions("no/such.csv: it cannot be opened"));
  CHECK_THROWS_WITH(hone::read_csv(HONE_DATA_DIR), mentions("it cannot be read"));
  CHECK_THROWS_WITH(hone::read_csv(HONE_DATA_DIR "/iris.csv", {.max_bytes = 1000}), mentions("larger than max_bytes"));
  CHECK_THROWS_WITH(read_text("\n,,\n"), mentions("it is empty"));
  CHECK_THROWS_WITH(read_text("a,y\n"), mentions("no rows"));
  CHECK_THROWS_WITH(read_text(std::string("\xFF\xFE"
                                          "a\0,\0y\0",
                                          8)),
                    mentions("UTF-16"));
}

TEST_CASE("any doubles come back exactly, with either decimal mark") {
  const Eigen::MatrixXd x = datasets::noise(200, 3, 1).array() * (20 * datasets::noise(200, 3, 2).array()).exp();
  std::string text = "a;b;c\n";
  for (Eigen::Index row = 0; row < x.rows(); ++row) text += fmt::format("{};{};{}\n", x(row, 0), x(row, 1), x(row, 2));
  CHECK(hone::parse_csv(text).x == x);
  std::ranges::replace(text, '.', ',');
  CHECK(hone::parse_csv(text).x == x);
}

TEST_CASE("short decimals round as strtod rounds them") {
  hone::Rng rng(4);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = fmt::format("{:.{}f}", rng.normal() * std::exp(rng.uniform(0, 20)), rng.below(14));
    REQUIRE(hone::detail::parse_number(text, '.') == std::strtod(text.c_str(), nullptr));
  }
}

TEST_CASE("scrambled text gives a whole data set or an Error") {
  const Names pieces{"1",  "2.5", "1,234", "y", "p",  ",", ",",  ";",   "\n",
                     "\n", "\r",  "\"",    " ", "\t", "-", "# ", "sep="};
  hone::Rng rng(3);
  int read = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (std::size_t left = rng.below(14); left > 0; --left) text += pieces[rng.below(pieces.size())];
    CAPTURE(text);
    try {
      const hone::Dataset data =
          hone::parse_csv(text, round % 2 == 0 ? hone::CsvOptions{} : hone::CsvOptions{.target = "y"});
      ++read;
      REQUIRE((data.rows() > 0 && data.x.cols() == std::ssize(data.columns)));
    } catch (const hone::Error& error) {
      REQUIRE_THAT(error.what(), mentions("CSV text: "));
    }
  }
  CHECK(read > 50);
}
