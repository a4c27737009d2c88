package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.lang.reflect.Method;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class BindingTest {

    private static final Instant MOMENT = Instant.parse("2024-05-01T20:00:00Z");

    private final Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));

    @Test
    void aCalendarGivesTheZone() throws Exception {
        long millis = MOMENT.toEpochMilli();

        assertThat(inTokyo("setTimestamp", new Timestamp(millis)).value()).hasToString("2024-05-02T05:00+09:00");
        assertThat(inTokyo("setDate", new Date(millis)).value()).isEqualTo(LocalDate.of(2024, 5, 2));
        assertThat(inTokyo("setTime", new Time(millis)).value()).isEqualTo(LocalTime.of(5, 0));
    }

    @Test
    void aValueChangedAfterItWasSetStaysAsItWas() throws Exception {
        Timestamp stamp = Timestamp.from(MOMENT);
        Binding binding = inTokyo("setTimestamp", stamp);

        stamp.setNanos(1);
        tokyo.setTimeZone(TimeZone.getTimeZone("UTC"));

        assertThat(binding.value()).hasToString("2024-05-02T05:00+09:00");
    }

    @Test
    void theTypeOfANullIsNotItsValue() throws Exception {
        Method setNull = PreparedStatement.class.getMethod("setNull", int.class, int.class);

        assertThat(new Binding(setNull, 1, new Object[] {1, Types.INTEGER}).value())
                .isNull();
    }

    @Test
    void aStreamIsRefused() throws Exception {
        Method setter = PreparedStatement.class.getMethod("setObject", int.class, Object.class);
        Binding binding = new Binding(setter, 2, new Object[] {2, new StringReader("a")});

        assertThatThrownBy(binding::value).hasMessageContaining("Parameter 2 is a stream");
    }

    private Binding inTokyo(String setter, Object value) throws NoSuchMethodException {
        Method method = PreparedStatement.class.getMethod(setter, int.class, value.getClass(), Calendar.class);
        return new Binding(method, 1, new Object[] {1, value, tokyo});
    }
}
