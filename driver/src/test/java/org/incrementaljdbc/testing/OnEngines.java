package org.incrementaljdbc.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.ClassTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs a test class once for each engine of the run. Its methods may take the {@link EngineFixture}. */
@Inherited
@ClassTemplate
@ExtendWith(EngineRuns.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface OnEngines {
    /** For the traps of one engine: its name. By default, every engine. */
    String[] only() default {};
}
