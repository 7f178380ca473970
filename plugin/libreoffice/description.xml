<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006"
             xmlns:lo="http://libreoffice.org/extensions/description/2011"
             xmlns:xlink="http://www.w3.org/1999/xlink">
  <identifier value="org.citecue.writer"/>
  <version value="0.1.0"/>
  <display-name><name lang="en">CiteCue</name></display-name>
  <icon><default xlink:href="icon.svg"/></icon>
  <dependencies>
    <lo:LibreOffice-minimal-version value="7.4" name="LibreOffice 7.4"/>
  </dependencies>
</description>
