<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="48" tileheight="64" tilecount="14" columns="7">
 <image source="things.png" width="336" height="128"/>
 <tile id="0" type="dillo"/>
 <tile id="1" type="stardrop"/>
 <tile id="2" type="beetle"/>
 <tile id="3" type="crab"/>
 <tile id="4" type="moth"/>
 <tile id="5" type="bramble"/>
 <tile id="6" type="beachball"/>
 <tile id="7" type="toadstool"/>
 <tile id="8" type="booster"/>
 <tile id="9" type="signpost"/>
 <tile id="10" type="lantern"/>
 <tile id="11" type="beacon"/>
 <tile id="12" type="lift"/>
 <tile id="13" type="crusher"/>
</tileset>
