package dev.cardea.loader.csv;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates as people write them: ISO 8601, {@code 2024/01/31}, {@code 31.01.2024}, {@code 1/31/2024 5:30 PM}, {@code 31 Jan 2024}. */
final class DateText {
    private static final String TIME =
            "(?:(?:T|,? +)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<seconds>\\d\\d)(?:\\.(?<fraction>\\d{1,9}))?)?"
                    + "(?:\\h?(?<half>[AP]M))?"
                    + " ?(?<offset>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d){0,2})?(?:\\[(?<zone>[\\w/+-]+)])?)?";
    private static final Pattern YEAR_FIRST =
            pattern("(?<year>\\d{4}|[+-]\\d{4,9})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)");
    private static final Pattern EITHER_FIRST = pattern("(?<first>\\d\\d?)[-/](?<second>\\d\\d?)[-/](?<year>\\d{4})");
    private static final List<Pattern> UNAMBIGUOUS = List.of(
            YEAR_FIRST,
            pattern("(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4})"),
            pattern("(?<day>\\d\\d?)[ -](?<month>[a-z]{3,9})\\.?[ -](?<year>\\d{4})"),
            pattern("(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? (?<year>\\d{4})"));
    private static final int MONTHS = 12;

    private DateText() {}

    private static Pattern pattern(String date) {
        return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }

    /** The order that the text proves, or null. */
    static CsvOptions.@Nullable DateOrder provenOrder(String text) {
        Matcher date = EITHER_FIRST.matcher(text);
        if (!date.matches() || (number(date, "first") > MONTHS) == (number(date, "second") > MONTHS)) {
            return null;
        }
        return number(date, "first") > MONTHS ? CsvOptions.DateOrder.DMY : CsvOptions.DateOrder.MDY;
    }

    /**
     * The moment, in UTC unless the text names an offset or a zone, or null if the text is no date.
     *
     * @param order asked only if the day and the month could be swapped
     */
    static @Nullable OffsetDateTime parse(String text, Supplier<CsvOptions.DateOrder> order) {
        try {
            for (Pattern pattern : UNAMBIGUOUS) {
                Matcher date = pattern.matcher(text);
                if (date.matches()) {
                    return moment(date, month(date.group("month")), number(date, "day"));
                }
            }
            Matcher date = EITHER_FIRST.matcher(text);
            if (!date.matches()) {
                return null;
            }
            int first = number(date, "first");
            int second = number(date, "second");
            boolean isDayFirst =
                    first > MONTHS || first == second || (second <= MONTHS && order.get() == CsvOptions.DateOrder.DMY);
            return isDayFirst ? moment(date, second, first) : moment(date, first, second);
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    private static OffsetDateTime moment(Matcher date, int month, int day) {
        LocalDateTime local = LocalDate.of(number(date, "year"), month, day).atTime(time(date));
        String offset = date.group("offset");
        String zone = offset != null ? Ascii.toUpperCase(offset) : date.group("zone");
        return local.atZone(zone == null ? ZoneOffset.UTC : ZoneId.of(zone)).toOffsetDateTime();
    }

    private static LocalTime time(Matcher date) {
        String clock = date.group("hour");
        if (clock == null) {
            return LocalTime.MIDNIGHT;
        }
        int hour = Integer.parseInt(clock);
        String half = date.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (Ascii.equalsIgnoreCase(half, "PM") ? 12 : 0);
        }
        String seconds = date.group("seconds");
        String fraction = date.group("fraction");
        return LocalTime.of(
                hour,
                number(date, "minute"),
                seconds == null ? 0 : Integer.parseInt(seconds),
                fraction == null ? 0 : Integer.parseInt(Strings.padEnd(fraction, 9, '0')));
    }

    /** The month's number, or 0 if no English month starts with these letters. */
    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        String start = Ascii.toUpperCase(text);
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(start))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static int number(Matcher date, String group) {
        return Integer.parseInt(date.group(group));
    }
}
