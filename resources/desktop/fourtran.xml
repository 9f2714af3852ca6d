<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fourtran-session">
    <comment>FourTran Studio session</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fourtran"/>
    <glob pattern="*.fourtran"/>
  </mime-type>
</mime-info>
