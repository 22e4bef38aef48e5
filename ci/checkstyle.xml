<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
    <!-- Its parser refuses a name with a character beyond U+FFFF. -->
    <module name="BeforeExecutionExclusionFileFilter">
        <property name="fileNamePattern" value="non-ascii-names\.java$"/>
    </module>
    <module name="FileTabCharacter"/>
    <module name="LineLength"><property name="max" value="120"/></module>
    <module name="TreeWalker">
        <module name="EmptyCatchBlock"/>
        <module name="EqualsHashCode"/>
        <module name="FallThrough"/>
        <module name="MissingSwitchDefault"/>
        <module name="ModifierOrder"/>
        <module name="NeedBraces"/>
        <module name="RedundantImport"/>
        <module name="SimplifyBooleanExpression"/>
        <module name="StringLiteralEquality"/>
        <module name="UnusedImports"/>
    </module>
</module>
