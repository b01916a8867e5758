<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.nicoscope.Nicoscope</id>
  <name>Nicoscope</name>
  <summary>Visits, vital signs and outcomes, for stop-smoking clinics</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Nicoscope keeps a stop-smoking service's visits, quit attempts and outcomes in an encrypted store. It records
      vital signs from oximeters and blood-pressure monitors, forecasts smoking from a diary, and prints reports.
      Researchers evaluate classifiers on the clinic's data or their own.
    </p>
    <p>It supports decisions and research, and is not a certified medical device.</p>
  </description>
  <launchable type="desktop-id">org.nicoscope.Nicoscope.desktop</launchable>
  <provides>
    <binary>nicoscope</binary>
    <binary>nicoscope-cli</binary>
    <modalias>usb:v28E9p028Ad*</modalias>
    <modalias>usb:v0C45p7406d*</modalias>
    <modalias>usb:v0590p0090d*</modalias>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="drugs-tobacco">mild</content_attribute>
  </content_rating>
</component>
