namespace Contentc.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Text.RegularExpressions;

    /// <summary>The operators and functions of expressions.</summary>
    internal static class Op
    {
        const int MaxRange = 1000000;

        // Numbers

        public static Fraction Exact(double x) => Fraction.Of(x);
        public static double Double(Fraction x) => x.ToDouble();

        /// <summary>Reads a decimal, or a fraction such as 1/3.</summary>
        public static Fraction Number(string text) => text.Split('/').Select(Fraction.Parse).Aggregate((a, b) => a / b);

        public static long Long(Fraction x) =>
            x.TryLong(out long whole) ? whole : throw ((JsonValue)x).Mismatch(x.IsWhole ? "a number that fits in a long" : "a whole number");

        /// <summary>Returns a whole result, which must not be rounded if it fits in 64 bits.</summary>
        public static double WholeDouble(Fraction x) => x.TryLong(out long _) && !Equal(Exact(x.ToDouble()), x)
            ? throw new ContentException("no double holds the result, " + x.ToString()) : x.ToDouble();

        public static Fraction Times(Fraction x) =>
            x.TryLong(out long times) && times >= 0 ? x : throw ((JsonValue)x).Mismatch("a whole number of times from 0 up");

        public static ContentException Refuse(string rule, JsonValue given) =>
            new ContentException(rule + ", not " + (given ?? JsonValue.Null).Describe());

        public static Fraction Neg(Fraction x) => -x;
        public static Fraction Add(Fraction a, Fraction b) => a + b;
        public static Fraction Sub(Fraction a, Fraction b) => a - b;
        public static Fraction Mul(Fraction a, Fraction b) => a * b;
        public static Fraction Div(Fraction a, Fraction b) => a / b;
        public static Fraction Rem(Fraction a, Fraction b) => a - b * (a / b).Truncate();
        public static Fraction Pow(Fraction x, Fraction exponent) => x.Pow(Long(exponent));

        public static bool IsWhole(Fraction x) => x.IsWhole;
        public static Fraction Abs(Fraction x) => x.Sign < 0 ? -x : x;
        public static Fraction Floor(Fraction x) => x.Sign < 0 && !x.IsWhole ? x.Truncate() - new Fraction(1) : x.Truncate();
        public static Fraction Ceil(Fraction x) => -Floor(-x);

        /// <summary>Rounds halves away from zero.</summary>
        public static Fraction Round(Fraction x) => x.IsWhole ? x : (x + new Fraction(x.Sign, 2)).Truncate();

        public static Fraction Clamp(Fraction x, Fraction least, Fraction most) =>
            Compare(least, most) <= 0 ? Min(Max(x, least), most) : throw new ContentException(
                "cannot clamp: the minimum, " + least.ToString() + ", is above the maximum, " + most.ToString());

        public static Fraction Min(Fraction a, Fraction b) => Compare(b, a) < 0 ? b : a;
        public static Fraction Max(Fraction a, Fraction b) => Compare(b, a) > 0 ? b : a;
        public static Fraction Min(params JsonValue[] values) => Numbers(values, "min").Aggregate((a, b) => Min(a, b));
        public static Fraction Max(params JsonValue[] values) => Numbers(values, "max").Aggregate((a, b) => Max(a, b));

        static List<Fraction> Numbers(JsonValue[] values, string name)
        {
            var numbers = values.SelectMany(v => v.Kind == JsonKind.List ? v.Values : new[] { v }).Select(v => v.AsFraction()).ToList();
            return numbers.Count > 0 ? numbers : throw new ContentException("an empty list has no " + name);
        }

        public static Fraction Total(IEnumerable<Fraction> numbers) => numbers.Aggregate(new Fraction(0), (a, b) => a + b);

        // Values of any type

        public static int Compare(Fraction a, Fraction b) => Fraction.Compare(a, b);

        public static int Compare(JsonValue a, JsonValue b)
        {
            if (a.Kind != JsonKind.Text)
                return Compare(a.AsFraction(), b.AsFraction());
            string x = a.AsText(), y = b.AsText();
            for (int i = 0; i < x.Length && i < y.Length; i++)
                if (x[i] != y[i])
                    return Math.Sign(Weight(x[i]) - Weight(y[i]));
            return Math.Sign(x.Length - y.Length);
        }

        /// <summary>Puts UTF-16 units in the order of their code points.</summary>
        static int Weight(char c) => char.IsSurrogate(c) ? c + 0x10000 : c;

        public static bool Equal(Fraction a, Fraction b) => Compare(a, b) == 0;

        public static bool Equal(JsonValue a, JsonValue b)
        {
            if (a.Kind != b.Kind || a.Count != b.Count)
                return false;
            switch (a.Kind)
            {
                case JsonKind.Bool: return a.AsBool() == b.AsBool();
                case JsonKind.Number: return Compare(a, b) == 0;
                case JsonKind.Text: return a.AsText() == b.AsText();
                case JsonKind.List: return a.Values.Zip(b.Values, (x, y) => Equal(x, y)).All(same => same);
                default: return a.Keys.All(key => In(key, b) && Equal(a[key], b[key]));
            }
        }

        public static JsonValue Plus(JsonValue a, JsonValue b) =>
            a.Kind == JsonKind.Text ? (JsonValue)(a.AsText() + b.AsText()) : (JsonValue)(a.AsFraction() + b.AsFraction());

        public static bool IsNil(JsonValue value) => value.IsNull;
        public static string String(JsonValue value) => value.Id ?? throw value.Mismatch("text or a number");

        public static string Type(JsonValue value)
        {
            switch (value.Kind)
            {
                case JsonKind.Null: return "nil";
                case JsonKind.Bool: return "bool";
                case JsonKind.Number: return IsWhole(value.AsFraction()) ? "int" : "float";
                case JsonKind.Text: return "string";
                case JsonKind.List: return "array";
                default: return "map";
            }
        }

        public static T Let<TValue, T>(TValue value, Func<TValue, T> body) => body(value);

        // Lists and objects. Nil counts as an empty one.

        public static JsonValue List(params JsonValue[] items) => ListOf(items);

        public static JsonValue ListOf(IEnumerable<JsonValue> items)
        {
            var list = new JsonValue(JsonKind.List);
            foreach (JsonValue item in items)
                list.Add(null, item);
            return list;
        }

        public static JsonValue Object(params JsonValue[] keysAndValues)
        {
            var result = new JsonValue(JsonKind.Object);
            for (int i = 0; i < keysAndValues.Length; i += 2)
            {
                string key = String(keysAndValues[i]);
                (result.Find(key) ?? result.Add(key, JsonValue.Null)).Value = keysAndValues[i + 1];
            }
            return result;
        }

        static IEnumerable<JsonValue> Items(JsonValue list) => (list.IsNull ? list : list.Expect(JsonKind.List, "a list")).Values;
        static JsonValue Fields(JsonValue value) => value.IsNull ? value : value.Expect(JsonKind.Object, "an object");

        public static JsonValue Get(JsonValue from, string key) => from.Kind == JsonKind.Object ? from[key] : Get(from, (JsonValue)key);

        public static JsonValue Get(JsonValue from, JsonValue key)
        {
            switch (from.Kind)
            {
                case JsonKind.Null: return from;
                case JsonKind.Object: return key.IsNull ? key : from[String(key)];
                case JsonKind.List: return from[(int)Math.Min(Math.Max(Long(key.AsFraction()), int.MinValue), int.MaxValue)];
                default: throw from.Mismatch("a list or an object");
            }
        }

        public static bool In(JsonValue item, JsonValue within) => within.Kind == JsonKind.Object
            ? item.Id != null && (within.Has(item.Id) || within.Fallback != null)
            : Items(within).Any(other => Equal(item, other));

        public static JsonValue Range(Fraction from, Fraction to)
        {
            decimal count = Math.Max(0, (decimal)Long(to) - Long(from) + 1);
            if (count > MaxRange)
                throw new ContentException("a range is too long");
            return ListOf(Enumerable.Range(0, (int)count).Select(i => (JsonValue)(Long(from) + i)));
        }

        public static Fraction Len(JsonValue value)
        {
            if (value.Kind == JsonKind.Bool || value.Kind == JsonKind.Number)
                throw value.Mismatch("a list, an object or text");
            return new Fraction(value.Kind == JsonKind.Text ? Letters(value.AsText()).Count() : value.Count);
        }

        public static JsonValue First(JsonValue list) => Items(list).FirstOrDefault() ?? JsonValue.Null;
        public static JsonValue Last(JsonValue list) => Items(list).LastOrDefault() ?? JsonValue.Null;
        public static JsonValue Concat(params JsonValue[] lists) => ListOf(lists.SelectMany(Items));
        public static JsonValue Keys(JsonValue value) => ListOf(Fields(value).Keys.Select(key => (JsonValue)key));
        public static JsonValue Values(JsonValue value) => ListOf(Fields(value).Values);
        public static Fraction Sum(JsonValue list) => Total(Items(list).Select(item => item.AsFraction()));

        public static JsonValue Uniq(JsonValue list)
        {
            var kept = new List<JsonValue>();
            var scalars = new HashSet<string>();
            foreach (JsonValue item in Items(list))
                if (item.Id != null ? scalars.Add(Type(item) + ":" + item.Id) : !kept.Any(other => Equal(item, other)))
                    kept.Add(item);
            return ListOf(kept);
        }

        static IEnumerable<T> Each<T>(JsonValue list, Func<JsonValue, Fraction, T> body) => Items(list).Select((item, i) => body(item, new Fraction(i)));
        static IEnumerable<JsonValue> Where(JsonValue list, Func<JsonValue, Fraction, bool> test) => Items(list).Where((item, i) => test(item, new Fraction(i)));

        public static Fraction Sum(JsonValue list, Func<JsonValue, Fraction, Fraction> body) => Total(Each(list, body));
        public static JsonValue Map(JsonValue list, Func<JsonValue, Fraction, JsonValue> body) => ListOf(Each(list, body));
        public static Fraction Count(JsonValue list, Func<JsonValue, Fraction, bool> test) => new Fraction(Where(list, test).Count());
        public static bool All(JsonValue list, Func<JsonValue, Fraction, bool> test) => Each(list, test).All(holds => holds);
        public static bool Any(JsonValue list, Func<JsonValue, Fraction, bool> test) => Where(list, test).Any();
        public static bool None(JsonValue list, Func<JsonValue, Fraction, bool> test) => !Any(list, test);
        public static JsonValue Find(JsonValue list, Func<JsonValue, Fraction, bool> test) => Where(list, test).FirstOrDefault() ?? JsonValue.Null;
        public static JsonValue Filter(JsonValue list, Func<JsonValue, Fraction, bool> test) => ListOf(Where(list, test));

        // Text

        public static bool Contains(string text, string part) => text.IndexOf(part, StringComparison.Ordinal) >= 0;
        public static bool StartsWith(string text, string prefix) => text.StartsWith(prefix, StringComparison.Ordinal);
        public static bool EndsWith(string text, string suffix) => text.EndsWith(suffix, StringComparison.Ordinal);
        public static string TrimPrefix(string text, string prefix) => StartsWith(text, prefix) ? text.Substring(prefix.Length) : text;
        public static string TrimSuffix(string text, string suffix) => EndsWith(text, suffix) ? text.Substring(0, text.Length - suffix.Length) : text;
        public static string Lower(string text) => string.Concat(Letters(text).Select(letter => Recase(letter, 1)));
        public static string Upper(string text) => string.Concat(Letters(text).Select(letter => Recase(letter, 0)));
        public static string Join(JsonValue list, string separator) => string.Join(separator, Items(list).Select(item => String(item)));
        public static bool Matches(string text, string pattern) => Search(text, pattern).Success;

        public static JsonValue Split(string text, string separator) =>
            ListOf((separator == "" ? Letters(text) : text.Split(new[] { separator }, StringSplitOptions.None)).Select(part => (JsonValue)part));

        public static Match Search(string text, string pattern)
        {
            try
            {
                return Regex.Match(text, pattern, RegexOptions.CultureInvariant, TimeSpan.FromSeconds(5));
            }
            catch (RegexMatchTimeoutException cause)
            {
                throw new ContentException("a pattern takes too long to match", cause);
            }
        }

        /// <summary>A row of the table is a range of letters, and what to add for upper and for lower case.</summary>
        static string Recase(string letter, int lower)
        {
            int[] rows = CaseTable.Rows;
            int c = letter.Length == 1 ? letter[0] : char.ConvertToUtf32(letter, 0);
            for (int i = 0; i < rows.Length && rows[i] <= c; i += 4)
                if (c <= rows[i + 1])
                {
                    bool alternates = rows[i + 2] > 0x10FFFF;
                    return char.ConvertFromUtf32(alternates ? c - (c - rows[i]) % 2 + lower : c + rows[i + 2 + lower]);
                }
            return letter;
        }

        /// <summary>Yields each code point.</summary>
        static IEnumerable<string> Letters(string text)
        {
            for (int i = 0; i < text.Length; i++)
                yield return char.IsSurrogatePair(text, i) ? text.Substring(i++, 2) : text.Substring(i, 1);
        }
    }
}
