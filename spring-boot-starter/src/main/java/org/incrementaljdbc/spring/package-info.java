/** Spring Boot's set-up for a {@code spring.datasource.url} that starts with {@code jdbc:incremental:}. */
@NullMarked
package org.incrementaljdbc.spring;

import org.jspecify.annotations.NullMarked;
