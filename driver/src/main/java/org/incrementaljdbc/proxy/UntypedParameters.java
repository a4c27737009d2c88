package org.incrementaljdbc.proxy;

import java.sql.ParameterMetaData;
import java.sql.Types;

/** The parameters of a prepared script. Their types are not known until the database sees the values. */
final class UntypedParameters extends OwnObject implements ParameterMetaData {

    private final int count;

    UntypedParameters(int count) {
        this.count = count;
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) {
        return parameterNullableUnknown;
    }

    @Override
    public boolean isSigned(int index) {
        return false;
    }

    @Override
    public int getPrecision(int index) {
        return 0;
    }

    @Override
    public int getScale(int index) {
        return 0;
    }

    @Override
    public int getParameterType(int index) {
        return Types.OTHER;
    }

    @Override
    public String getParameterTypeName(int index) {
        return "unknown";
    }

    @Override
    public String getParameterClassName(int index) {
        return Object.class.getName();
    }

    @Override
    public int getParameterMode(int index) {
        return parameterModeIn;
    }
}
