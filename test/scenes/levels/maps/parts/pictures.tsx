<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="pictures" tilewidth="12" tileheight="20" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="5">
  <image width="10" height="6" source="../art/sky.png"/>
 </tile>
 <tile id="0">
  <image width="12" height="20" source="../art/tall.png"/>
 </tile>
</tileset>
