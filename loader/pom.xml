<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cardea</groupId>
    <artifactId>cardea-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cardea-loader</artifactId>
  <name>Cardea import and export</name>

  <dependencies>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-graphdb-core</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <!-- The JDK's own StAX parser prints to standard error, and from Java 24 refuses 100,000 "&amp;" in a file. -->
      <groupId>com.fasterxml.woodstox</groupId>
      <artifactId>woodstox-core</artifactId>
      <version>7.3.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
